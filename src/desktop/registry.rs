//! Registers the saver on Windows: a copy named `.scr`, and the user's registry value that points at it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use winreg::RegKey;
use winreg::enums::{HKEY_CURRENT_USER, KEY_READ, KEY_WRITE};

use super::{Action, Desktop, Launch, Report, Status};
use crate::{files, journal};

const KEY: &str = r"Control Panel\Desktop";
const SAVER: &str = "SCRNSAVE.EXE";

/// Where the copy goes, and the note of which saver was chosen before.
fn paths() -> anyhow::Result<(PathBuf, PathBuf)> {
    let folder = journal::state_folder().context("found no folder for this user's programs")?;
    Ok((folder.join("snowhill.scr"), folder.join("previous-saver.txt")))
}

fn open_key() -> anyhow::Result<RegKey> {
    let key = RegKey::predef(HKEY_CURRENT_USER).open_subkey_with_flags(KEY, KEY_READ | KEY_WRITE);
    key.with_context(|| format!(r"cannot open HKEY_CURRENT_USER\{KEY}"))
}

/// Empty if there is none.
fn chosen_saver(key: &RegKey) -> String {
    key.get_value(SAVER).unwrap_or_default()
}

/// The settings dialog rewrites the path in its short form.
fn is_same_file(written: &str, path: &Path) -> bool {
    Path::new(written) == path
        || Path::new(written).canonicalize().is_ok_and(|a| path.canonicalize().is_ok_and(|b| a == b))
}

pub fn install(desktop: Desktop, saver: &Launch, _: Duration, is_dry_run: bool) -> anyhow::Result<Report> {
    ensure!(desktop == Desktop::Windows, "there is no {desktop} on Windows");
    let ((copy, note), key) = (paths()?, open_key()?);
    let previous = chosen_saver(&key);
    if !is_dry_run {
        let write = || {
            std::fs::create_dir_all(files::folder_of(&copy))?;
            if !is_same_file(&previous, &copy) {
                files::write_atomically(&note, previous.as_bytes())?;
            }
            if !is_same_file(&saver.program, &copy) {
                files::write_atomically(&copy, &std::fs::read(&saver.program)?)?;
            }
            key.set_value(SAVER, &copy.as_os_str())
        };
        write().with_context(|| format!("cannot install {}", copy.display()))?;
    }
    let mut steps = vec!["set the waiting time in Screen Saver Settings: control desk.cpl,,@screensaver".to_owned()];
    if !saver.words.is_empty() {
        steps.push("Windows passes no flags to a screensaver: put those settings in `snowhill config path`".into());
    }
    let actions = vec![(Action::Write, copy.display().to_string()), (Action::Write, format!(r"HKCU\{KEY}\{SAVER}"))];
    Ok(Report { actions, steps })
}

pub fn uninstall(is_dry_run: bool) -> anyhow::Result<Report> {
    let ((copy, note), key) = (paths()?, open_key()?);
    let mut report = Report::default();
    if is_same_file(&chosen_saver(&key), &copy) {
        report.actions.push((Action::Restore, format!(r"HKCU\{KEY}\{SAVER}")));
        match files::read_text(&note, 1).unwrap_or_default() {
            _ if is_dry_run => {}
            previous if previous.is_empty() => key.delete_value(SAVER)?,
            previous => key.set_value(SAVER, &previous)?,
        }
    }
    report.actions.extend(copy.exists().then(|| (Action::Remove, copy.display().to_string())));
    if !is_dry_run {
        for path in [&note, &copy] {
            let removed = std::fs::remove_file(path);
            let removed =
                removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) });
            removed.with_context(|| format!("cannot remove {}", path.display()))?;
        }
        // It stays if it holds a log.
        std::fs::remove_dir(files::folder_of(&copy)).ok();
    }
    Ok(report)
}

pub fn status(_: Option<Desktop>) -> Status {
    let chosen = open_key().map(|key| chosen_saver(&key)).unwrap_or_default();
    if chosen.to_lowercase().ends_with("snowhill.scr") && Path::new(&chosen).exists() {
        Status::new(format!("yes, as {chosen}"), None)
    } else {
        Status::new("no", Some("run `snowhill install`"))
    }
}
