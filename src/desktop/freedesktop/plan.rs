//! What each desktop needs: the user's files to write, and the steps that only the user or root can take.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;

use super::change::widen;
use super::places::{
    AUTOSTART, ICON, LAUNCHER, LOGIN, PLUG_IN, PLUG_IN_METADATA, Places, SETTINGS_PAGE, SHARED_SETTINGS_PAGE, Starters,
    THEME, saver_link,
};
use super::xscreensaver;
use crate::desktop::launch::shell_word;
use crate::desktop::{Desktop, Launch, Part, delay};

#[derive(Default)]
pub struct InstallPlan {
    /// What snowhill's share of each file is to be, a byte to a character.
    pub texts: Vec<(PathBuf, String)>,
    pub steps: Vec<String>,
}

impl InstallPlan {
    pub fn for_saver(
        places: &Places,
        desktop: Desktop,
        saver: &Launch,
        after: Option<Duration>,
    ) -> anyhow::Result<Self> {
        let desktops_delay = delay::of_desktop(desktop);
        let after = after.unwrap_or_else(|| delay::before(desktops_delay));
        let watcher = saver.with(&["idle", "--after", &humantime::format_duration(after).to_string().replace(' ', "")]);
        let mut plan = Self { texts: Vec::new(), steps: lacks(places, desktop, &saver.program) };
        plan.steps.extend(delay::clash(after, desktops_delay));
        plan.write(&places.icon, ICON);
        if cfg!(feature = "studio") {
            plan.write(&places.launcher, &running(LAUNCHER, &saver.with(&["studio"])));
        }
        let next = match desktop {
            Desktop::Xscreensaver => {
                plan.write(&places.xscreensaver, &xscreensaver::entry(saver));
                plan.write(&places.settings_page, SETTINGS_PAGE);
                "choose Snowhill, and the waiting time, in xscreensaver-settings".to_owned()
            }
            Desktop::Mate | Desktop::Xfce => {
                let linked = Launch { program: saver_link().to_string_lossy().into(), ..saver.with(&["--root"]) };
                plan.write(&places.theme, &running(THEME, &linked));
                format!("choose Snowhill, and the waiting time, in {desktop}'s screensaver preferences")
            }
            Desktop::Gnome | Desktop::Plasma | Desktop::Sway | Desktop::Wayland | Desktop::X11 => {
                let starters = Starters { autostart: places.autostart.clone(), script: places.idle_script.clone() };
                plan.start_at_login(places, desktop, &starters, AUTOSTART, &watcher)
            }
            Desktop::Windows => bail!("this is not Windows"),
        };
        plan.steps.push(next);
        Ok(plan)
    }

    /// For the overlay or the wallpaper.
    pub fn for_desk(places: &Places, desktop: Desktop, part: Part, launch: &Launch) -> Self {
        let mut plan = Self::default();
        let next = if (desktop, part) == (Desktop::Plasma, Part::Wallpaper) {
            let command = serde_json::Value::from(launch.with(&["wallpaper", "--plug-in"]).for_shell());
            plan.write(&places.plug_in, &PLUG_IN.replacen("COMMAND", &command.to_string(), 1));
            plan.write(&places.plug_in_metadata, PLUG_IN_METADATA);
            "choose Snowhill as the wallpaper type, for the desktop or for the lock screen. It needs Plasma 6, and what \
             Debian calls qml6-module-qtwayland-compositor"
                .to_owned()
        } else {
            plan.start_at_login(places, desktop, places.starters_of(part), LOGIN, &launch.with(&[part.name()]))
        };
        plan.steps.push(next);
        plan
    }

    /// Gives the step that is left.
    fn start_at_login(
        &mut self,
        places: &Places,
        desktop: Desktop,
        starters: &Starters,
        entry: &str,
        command: &Launch,
    ) -> String {
        // A config made here would hide the system's, and with it every key binding.
        let sway_config = places.sway_configs.iter().find(|path| desktop == Desktop::Sway && path.exists());
        if let Some(config) = sway_config {
            // In a script the words are safe from sway's own variables and separators.
            let script = widen(starters.script.as_os_str().as_encoded_bytes());
            self.texts.push((config.clone(), format!("exec sh {}", shell_word(&script))));
            self.write(&starters.script, &format!("exec {}\n", command.for_shell()));
        } else {
            self.write(&starters.autostart, &running(entry, command));
        }
        let is_certain = sway_config.is_some()
            || !matches!(desktop, Desktop::Sway | Desktop::Wayland | Desktop::X11 | Desktop::Xscreensaver);
        let advice = match is_certain {
            true => "log in again, or start it now",
            false => "log in again. If your session ignores autostart entries, have it run",
        };
        format!("{advice}: {} &", command.for_shell())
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
