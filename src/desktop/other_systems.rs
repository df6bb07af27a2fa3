//! What to say where the system has no use for a command, or snowhill no way to carry it out.

use std::time::Duration;

use anyhow::bail;

use super::Launch;
#[cfg(not(windows))]
use super::{Desktop, InstallReport, Status};

const INSTEAD: &str = if cfg!(windows) {
    "Windows starts the screensaver itself: run `snowhill install`"
} else {
    "macOS only takes screensavers that are signed plug-ins, and snowhill is not one. Start `snowhill` yourself"
};

pub fn watch(_: Duration, _: &Launch) -> anyhow::Result<()> {
    bail!(INSTEAD)
}

#[cfg(not(windows))]
pub fn install(_: Desktop, _: &Launch, _: Option<Duration>, _: bool) -> anyhow::Result<InstallReport> {
    bail!(INSTEAD)
}

#[cfg(not(windows))]
pub fn uninstall(_: bool) -> anyhow::Result<InstallReport> {
    Ok(InstallReport::default())
}

#[cfg(not(windows))]
pub fn status(_: Option<Desktop>) -> Status {
    Status::new("no", Some(INSTEAD))
}
