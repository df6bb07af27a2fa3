//! Keeps a second copy from running on the same display.

use std::fs::{File, TryLockError};
use std::io::Write;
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
        if let Some(mut file) = file.as_ref().filter(|_| !is_taken) {
            file.set_len(0).and_then(|()| write!(file, "{}", std::process::id())).ok();
        }
        (!is_taken).then_some(Self { _file: file })
    }

    /// Ends the process that has it, and waits until that is gone. False if none has it.
    #[cfg(freedesktop)]
    pub fn stop_holder(role: &str) -> anyhow::Result<bool> {
        open(role).map_or(Ok(false), |file| stop_holder_of(&file))
    }

    /// The locks of this role that are held, on any of the user's displays.
    #[cfg(freedesktop)]
    pub fn held(role: &str) -> Vec<File> {
        let prefix = format!("snowhill-{role}-");
        let entries = folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let own = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
        own.filter_map(|entry| File::open(entry.path()).ok()).filter(|file| file.try_lock().is_err()).collect()
    }
}

/// As `Lock::stop_holder`, for a lock's file.
#[cfg(freedesktop)]
pub fn stop_holder_of(file: &File) -> anyhow::Result<bool> {
    use anyhow::Context;
    use rustix::process::{Pid, Signal, kill_process};

    if file.try_lock().is_ok() {
        return Ok(false);
    }
    let holder = std::io::read_to_string(file)?.parse().ok().and_then(Pid::from_raw);
    kill_process(holder.context("it is only just starting")?, Signal::TERM)?;
    Ok(file.lock().map(|()| true)?)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn folder() -> Option<PathBuf> {
    variable("XDG_RUNTIME_DIR").map(PathBuf::from).or_else(journal::state_folder)
}

fn open(role: &str) -> Option<File> {
    let display = variable("WAYLAND_DISPLAY").or_else(|| variable("DISPLAY")).unwrap_or_default();
    let display = display.trim_end_matches(".0").replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let folder = folder()?;
    std::fs::create_dir_all(&folder).ok()?;
    let path = folder.join(format!("snowhill-{role}-{}.lock", display.trim_start_matches('-')));
    File::options().read(true).write(true).create(true).truncate(false).open(path).ok()
}
