//! What each desktop needs: the user's files to write, and the steps that only the user or root can take.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

use super::change::Edit;
use super::xscreensaver;
use crate::desktop::idle::NO_SWAYIDLE;
use crate::desktop::kind::has_program;
use crate::desktop::launch::shell_word;
use crate::desktop::{Desktop, Launch};

const THEME: &str = include_str!("../../../packaging/screensaver.desktop");
const AUTOSTART: &str = include_str!("../../../packaging/idle.desktop");
const LAUNCHER: &str = include_str!("../../../packaging/studio.desktop");
const ICON: &str = include_str!("../../../packaging/snowhill.svg");
const SETTINGS_PAGE: &str = include_str!("../../../packaging/snowhill.xml");

/// MATE and Xfce only run savers from such a folder, which distributions place differently.
const SAVER_FOLDERS: [&str; 3] = ["/usr/libexec/xscreensaver", "/usr/lib/xscreensaver", "/usr/lib/misc/xscreensaver"];
const SHARED_SETTINGS_PAGE: &str = "/usr/share/xscreensaver/config/snowhill.xml";

pub struct Plan {
    pub edits: Vec<(PathBuf, Edit)>,
    pub steps: Vec<String>,
}

impl Plan {
    pub fn new(desktop: Desktop, saver: &Launch, after: Duration) -> anyhow::Result<Self> {
        let home = Xdg::new().context("found no home folder")?;
        let (data, config) = (home.data_dir(), home.config_dir());
        let watcher = saver.with(&["idle", "--after", &humantime::format_duration(after).to_string().replace(' ', "")]);
        let mut plan = Self { edits: Vec::new(), steps: lacks(desktop, &saver.program) };
        plan.write(data.join("icons/hicolor/scalable/apps/snowhill.svg"), ICON.into());
        if cfg!(feature = "studio") {
            plan.write(data.join("applications/snowhill.desktop"), running(LAUNCHER, &saver.with(&["studio"])));
        }
        let sway_config = config.join("sway/config");
        let next = match desktop {
            Desktop::Xscreensaver => {
                plan.edits.push((home.home_dir().join(".xscreensaver"), Edit::Program(xscreensaver::entry(saver))));
                plan.write(own_settings_page(&home), SETTINGS_PAGE.into());
                "choose Snowhill, and the waiting time, in xscreensaver-settings".to_owned()
            }
            Desktop::Mate | Desktop::Xfce => {
                let linked = Launch { program: saver_link().to_string_lossy().into(), ..saver.with(&["--root"]) };
                plan.write(data.join("applications/screensavers/snowhill.desktop"), running(THEME, &linked));
                format!("choose Snowhill, and the waiting time, in {desktop}'s screensaver preferences")
            }
            // A config made here would hide the system's, and with it every key binding.
            Desktop::Sway if sway_config.exists() => {
                // In a script the words are safe from sway's own variables and separators.
                let script = data.join("snowhill/idle.sh");
                plan.edits
                    .push((sway_config, Edit::Line(format!("exec sh {}", shell_word(&script.to_string_lossy())))));
                plan.write(script, format!("exec {}\n", watcher.for_shell()));
                format!("log in again, or start it now: {} &", watcher.for_shell())
            }
            Desktop::Gnome | Desktop::Plasma | Desktop::Sway | Desktop::Wayland | Desktop::X11 => {
                plan.write(config.join("autostart/snowhill.desktop"), running(AUTOSTART, &watcher));
                let advice = match desktop {
                    Desktop::Gnome | Desktop::Plasma => "log in again, or start it now",
                    _ => "log in again. If your session ignores autostart entries, have it run",
                };
                format!("{advice}: {} &", watcher.for_shell())
            }
            Desktop::Windows => bail!("this is not Windows"),
        };
        plan.steps.push(next);
        Ok(plan)
    }

    fn write(&mut self, path: PathBuf, contents: String) {
        self.edits.push((path, Edit::Whole(contents)));
    }
}

/// What the system lacks, as steps to take.
pub fn lacks(desktop: Desktop, program: &str) -> Vec<String> {
    let as_root = |purpose: &str, command: &str, from: &Path, to: &Path| {
        let [from, to] = [from, to].map(|path| shell_word(&path.to_string_lossy()));
        vec![format!("{purpose}, which needs root: sudo {command} {from} {to}")]
    };
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some() || desktop != Desktop::Plasma;
    let (link, page) = (saver_link(), Path::new(SHARED_SETTINGS_PAGE));
    match (desktop, Xdg::new()) {
        (Desktop::Xscreensaver, Ok(home)) if !page.exists() => {
            as_root("add the settings page", "install -Dm644", &own_settings_page(&home), page)
        }
        (Desktop::Mate | Desktop::Xfce, _) if link.canonicalize().ok() != Path::new(program).canonicalize().ok() => {
            let folder = crate::files::folder_of(&link);
            let make = if folder.exists() { String::new() } else { format!("mkdir -p {} && sudo ", folder.display()) };
            as_root("let the host run snowhill", &format!("{make}ln -sf"), program.as_ref(), &link)
        }
        (Desktop::Plasma | Desktop::Sway | Desktop::Wayland, _) if is_wayland && !has_program("swayidle") => {
            vec![NO_SWAYIDLE.into()]
        }
        _ => Vec::new(),
    }
}

/// What root may have added by following `lacks`, and no package owns.
pub fn leftovers() -> Vec<String> {
    let is_packaged = Path::new("/usr/bin/snowhill").exists();
    let paths = [saver_link(), SHARED_SETTINGS_PAGE.into()]
        .into_iter()
        .filter(|path| !is_packaged && path.symlink_metadata().is_ok());
    paths.map(|path| format!("remove what root added: sudo rm {}", path.display())).collect()
}

fn saver_link() -> PathBuf {
    let folder = SAVER_FOLDERS.into_iter().find(|folder| Path::new(folder).is_dir()).unwrap_or(SAVER_FOLDERS[0]);
    Path::new(folder).join("snowhill")
}

fn own_settings_page(home: &Xdg) -> PathBuf {
    home.data_dir().join("snowhill/snowhill.xml")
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
