//! What each desktop needs: the user's files to write, and the steps that only the user or root can take.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;

use super::change::widen;
use super::places::{AUTOSTART, ICON, LAUNCHER, Places, SETTINGS_PAGE, SHARED_SETTINGS_PAGE, THEME, saver_link};
use super::xscreensaver;
use crate::desktop::launch::shell_word;
use crate::desktop::{Desktop, Launch, delay};

pub struct Plan {
    /// What snowhill's share of each file is to be, a byte to a character.
    pub texts: Vec<(PathBuf, String)>,
    pub steps: Vec<String>,
}

impl Plan {
    pub fn new(places: &Places, desktop: Desktop, saver: &Launch, after: Option<Duration>) -> anyhow::Result<Self> {
        let desktops_delay = delay::of_desktop(desktop);
        let after = after.unwrap_or_else(|| delay::before(desktops_delay));
        let watcher = saver.with(&["idle", "--after", &humantime::format_duration(after).to_string().replace(' ', "")]);
        let mut plan = Self { texts: Vec::new(), steps: lacks(places, desktop, &saver.program) };
        plan.steps.extend(delay::clash(after, desktops_delay));
        plan.write(&places.icon, ICON);
        if cfg!(feature = "studio") {
            plan.write(&places.launcher, &running(LAUNCHER, &saver.with(&["studio"])));
        }
        // A config made here would hide the system's, and with it every key binding.
        let sway_config = places.sway_configs.iter().find(|path| path.exists());
        let next = match (desktop, sway_config) {
            (Desktop::Xscreensaver, _) => {
                plan.write(&places.xscreensaver, &xscreensaver::entry(saver));
                plan.write(&places.settings_page, SETTINGS_PAGE);
                "choose Snowhill, and the waiting time, in xscreensaver-settings".to_owned()
            }
            (Desktop::Mate | Desktop::Xfce, _) => {
                let linked = Launch { program: saver_link().to_string_lossy().into(), ..saver.with(&["--root"]) };
                plan.write(&places.theme, &running(THEME, &linked));
                format!("choose Snowhill, and the waiting time, in {desktop}'s screensaver preferences")
            }
            (Desktop::Sway, Some(config)) => {
                // In a script the words are safe from sway's own variables and separators.
                let script = widen(places.idle_script.as_os_str().as_encoded_bytes());
                plan.texts.push((config.clone(), format!("exec sh {}", shell_word(&script))));
                plan.write(&places.idle_script, &format!("exec {}\n", watcher.for_shell()));
                format!("log in again, or start it now: {} &", watcher.for_shell())
            }
            (Desktop::Gnome | Desktop::Plasma | Desktop::Sway | Desktop::Wayland | Desktop::X11, _) => {
                plan.write(&places.autostart, &running(AUTOSTART, &watcher));
                let advice = match desktop {
                    Desktop::Gnome | Desktop::Plasma => "log in again, or start it now",
                    _ => "log in again. If your session ignores autostart entries, have it run",
                };
                format!("{advice}: {} &", watcher.for_shell())
            }
            (Desktop::Windows, _) => bail!("this is not Windows"),
        };
        plan.steps.push(next);
        Ok(plan)
    }

    fn write(&mut self, path: &Path, text: &str) {
        self.texts.push((path.to_owned(), widen(text.as_bytes())));
    }
}

/// What the system lacks, as steps to take.
pub fn lacks(places: &Places, desktop: Desktop, program: &str) -> Vec<String> {
    let as_root = |purpose: &str, command: &str, from: &Path, to: &Path| {
        let [from, to] = [from, to].map(|path| shell_word(&path.to_string_lossy()));
        format!("{purpose}, which needs root: sudo {command} {from} {to}")
    };
    let (link, page) = (saver_link(), Path::new(SHARED_SETTINGS_PAGE));
    let for_root = match desktop {
        Desktop::Xscreensaver if !page.exists() => {
            Some(as_root("add the settings page", "install -Dm644", &places.settings_page, page))
        }
        Desktop::Mate | Desktop::Xfce if link.canonicalize().ok() != Path::new(program).canonicalize().ok() => {
            let folder = crate::files::folder_of(&link);
            let make = if folder.exists() { String::new() } else { format!("mkdir -p {} && sudo ", folder.display()) };
            Some(as_root("let the host run snowhill", &format!("{make}ln -sf"), program.as_ref(), &link))
        }
        _ => None,
    };
    let host = (desktop.is_host_running() == Some(false)).then(|| {
        format!("the screensaver of {desktop} is not running, so nothing starts the snow: have your session start it, or run `snowhill install --desktop x11`")
    });
    host.into_iter().chain(for_root).collect()
}

/// What root may have added by following `lacks`, and no package owns.
pub fn leftovers() -> Vec<String> {
    let is_packaged = Path::new("/usr/bin/snowhill").exists();
    let paths = [saver_link(), SHARED_SETTINGS_PAGE.into()]
        .into_iter()
        .filter(|path| !is_packaged && path.symlink_metadata().is_ok());
    paths.map(|path| format!("remove what root added: sudo rm {}", path.display())).collect()
}

/// A `.desktop` file with another command.
fn running(entry: &str, command: &Launch) -> String {
    let respell = |line: &str| match line.split_once('=') {
        Some(("Exec", _)) if entry == THEME => format!("Exec={}\n", command.for_theme()),
        Some(("Exec", _)) => format!("Exec={}\n", command.for_desktop_entry()),
        Some(("TryExec", _)) => format!("TryExec={}\n", command.program.replace('\\', r"\\")),
        _ => format!("{line}\n"),
    };
    entry.lines().map(respell).collect()
}
