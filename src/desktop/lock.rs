//! Keeps a second copy from running on the same display.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use crate::journal;

/// Held until it is dropped or the process ends, however it ends.
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// None if another process has it. Where no lock can be made at all, running twice beats not running.
    pub fn take(role: &str) -> Option<Self> {
        let file = open(role);
        let is_taken = file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then_some(Self { _file: file })
    }
}

fn open(role: &str) -> Option<File> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let display = variable("WAYLAND_DISPLAY").or_else(|| variable("DISPLAY")).unwrap_or_default();
    let display = display.trim_end_matches(".0").replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let folder = variable("XDG_RUNTIME_DIR").map(PathBuf::from).or_else(journal::state_folder)?;
    std::fs::create_dir_all(&folder).ok()?;
    let path = folder.join(format!("snowhill-{role}-{}.lock", display.trim_start_matches('-')));
    File::options().write(true).create(true).truncate(false).open(path).ok()
}
