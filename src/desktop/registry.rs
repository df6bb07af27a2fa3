//! Registers the saver on Windows: a copy named `.scr`, the user's registry value that points at it, and the switches.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use winreg::RegKey;
use winreg::enums::{HKEY_CURRENT_USER, KEY_READ, KEY_WRITE};

use super::activation::Activation;
use super::{Action, Desktop, InstallReport, Launch, Status, switches};
use crate::{files, journal};

const KEY: &str = r"Control Panel\Desktop";
const POLICY_KEY: &str = r"Software\Policies\Microsoft\Windows\Control Panel\Desktop";
const SAVER: &str = "SCRNSAVE.EXE";

/// Where the copy goes, and the notes of which saver was chosen before and of how the switches stood.
fn paths() -> anyhow::Result<[PathBuf; 3]> {
    let folder = journal::state_folder().context("found no folder for this user's programs")?;
    Ok(["snowhill.scr", "previous-saver.txt", "previous-switches.json"].map(|name| folder.join(name)))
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

pub fn install(
    desktop: Desktop,
    saver: &Launch,
    after: Option<Duration>,
    is_dry_run: bool,
) -> anyhow::Result<InstallReport> {
    ensure!(desktop == Desktop::Windows, "there is no {desktop} on Windows");
    let ([copy, note, switches_note], key) = (paths()?, open_key()?);
    let (previous, switched_on) = (chosen_saver(&key), switches::read(&key).switched_on(after));
    if !is_dry_run {
        let write = || {
            std::fs::create_dir_all(files::folder_of(&copy))?;
            if !is_same_file(&previous, &copy) {
                files::write_atomically(&note, previous.as_bytes())?;
            }
            if !is_same_file(&saver.program, &copy) {
                files::write_atomically(&copy, &std::fs::read(&saver.program)?)?;
            }
            switches::keep_note(&switches_note, switches::original(&key, &switches_note), switched_on)?;
            switches::write(&key, switched_on)?;
            key.set_value(SAVER, &copy.as_os_str())
        };
        write().with_context(|| format!("cannot install {}", copy.display()))?;
    }
    let mut steps = obstacles(switched_on);
    if !saver.words.is_empty() {
        steps.push("Windows passes no flags to a screensaver: put those settings in `snowhill config path`".into());
    }
    let seconds = switched_on.seconds.unwrap_or_default();
    let written =
        [copy.display().to_string(), format!(r"HKCU\{KEY}: snowhill is switched on, and waits {seconds} seconds")];
    let actions = written.map(|subject| (Action::Write, subject)).into();
    Ok(InstallReport { actions, steps })
}

pub fn uninstall(is_dry_run: bool) -> anyhow::Result<InstallReport> {
    let ([copy, note, switches_note], key) = (paths()?, open_key()?);
    let mut report = InstallReport::default();
    if is_same_file(&chosen_saver(&key), &copy) {
        report.actions.push((Action::Restore, format!(r"HKCU\{KEY}")));
        let original = switches::original(&key, &switches_note);
        if original != switches::read(&key) && !is_dry_run {
            switches::write(&key, original)?;
        }
        match files::read_text(&note, 1).unwrap_or_default() {
            _ if is_dry_run => {}
            previous if previous.is_empty() => key.delete_value(SAVER)?,
            previous => key.set_value(SAVER, &previous)?,
        }
    }
    report.actions.extend(copy.exists().then(|| (Action::Remove, copy.display().to_string())));
    if !is_dry_run {
        for path in [&note, &switches_note, &copy] {
            let removed = std::fs::remove_file(path).or_else(switches::ignore_absence);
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
        let steps = obstacles(open_key().map(|key| switches::read(&key)).unwrap_or_default());
        let verdict = if steps.is_empty() { "yes" } else { "it will not start" };
        Status { summary: format!("{verdict}, as {chosen}"), steps }
    } else {
        Status::new("no", Some("run `snowhill install`"))
    }
}

fn obstacles(activation: Activation) -> Vec<String> {
    let policy = RegKey::predef(HKEY_CURRENT_USER).open_subkey(POLICY_KEY).ok();
    let forced_saver = policy.as_ref().map(chosen_saver).filter(|saver| !saver.is_empty());
    activation.obstacles(policy.as_ref().map(switches::read).unwrap_or_default(), forced_saver.as_deref())
}
