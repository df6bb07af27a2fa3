//! `snowhill studio`

use anyhow::Context;

use super::settings::{Settings, refuse};
use crate::config::Severity;
use crate::studio::{self, Draft};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let sources = settings.sources();
    // A fault in the file is shown in the panel, but one in a flag cannot be mended there.
    refuse(&sources.load_text("").1, Severity::Error)?;
    let file = sources.file.clone().context("found no home folder for the config; give --config FILE")?;
    // Unless it is caught, a limit on file sizes ends the process instead of failing the save.
    #[cfg(unix)]
    signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    )?;
    studio::run(Draft::open(&file.path, sources)?, settings.stats)
}
