//! The files that installing may write, and how to know snowhill's own work in them without a record.

use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

use crate::desktop::Part;

pub const THEME: &str = include_str!("../../../packaging/screensaver.desktop");
pub const AUTOSTART: &str = include_str!("../../../packaging/idle.desktop");
pub const LOGIN: &str = include_str!("../../../packaging/login.desktop");
pub const PLUG_IN: &str = include_str!("../../../packaging/plasma/main.qml");
pub const PLUG_IN_METADATA: &str = include_str!("../../../packaging/plasma/metadata.json");
pub const LAUNCHER: &str = include_str!("../../../packaging/studio.desktop");
pub const ICON: &str = include_str!("../../../packaging/snowhill.svg");
pub const SETTINGS_PAGE: &str = include_str!("../../../packaging/snowhill.xml");

const LOGIN_MARK: &str = "Comment=Lets it snow on the desktop";

/// MATE and Xfce only run savers from such a folder, which distributions place differently.
const SAVER_FOLDERS: [&str; 3] = ["/usr/libexec/xscreensaver", "/usr/lib/xscreensaver", "/usr/lib/misc/xscreensaver"];
pub const SHARED_SETTINGS_PAGE: &str = "/usr/share/xscreensaver/config/snowhill.xml";

/// How much of a file is snowhill's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// All, if it holds this text, which every release writes.
    Whole(&'static str),
    /// An entry in XScreenSaver's list.
    Program,
    /// A line in sway's config.
    Line,
}

pub struct Places {
    pub icon: PathBuf,
    pub launcher: PathBuf,
    pub theme: PathBuf,
    pub autostart: PathBuf,
    pub settings_page: PathBuf,
    pub idle_script: PathBuf,
    pub xscreensaver: PathBuf,
    /// For the overlay and the wallpaper.
    starters: [Starters; 2],
    pub plug_in: PathBuf,
    pub plug_in_metadata: PathBuf,
    /// sway reads the first of these that exists.
    pub sway_configs: [PathBuf; 4],
    /// The folders that all of them lie in.
    roots: Vec<PathBuf>,
}

/// What starts a part at login: on most desktops, and on sway.
pub struct Starters {
    pub autostart: PathBuf,
    pub script: PathBuf,
}

impl Places {
    pub fn of_this_user() -> anyhow::Result<Self> {
        let folders = Xdg::new().context("found no home folder")?;
        let (home, data, config) = (folders.home_dir().to_owned(), folders.data_dir(), folders.config_dir());
        let plug_in = data.join("plasma/wallpapers/org.snowhill.wallpaper");
        let starters = |part: Part| Starters {
            autostart: config.join(format!("autostart/snowhill-{}.desktop", part.name())),
            script: data.join(format!("snowhill/{}.sh", part.name())),
        };
        Ok(Self {
            starters: [Part::Overlay, Part::Wallpaper].map(starters),
            plug_in: plug_in.join("contents/ui/main.qml"),
            plug_in_metadata: plug_in.join("metadata.json"),
            icon: data.join("icons/hicolor/scalable/apps/snowhill.svg"),
            launcher: data.join("applications/snowhill.desktop"),
            theme: data.join("applications/screensavers/snowhill.desktop"),
            autostart: config.join("autostart/snowhill.desktop"),
            settings_page: data.join("snowhill/snowhill.xml"),
            idle_script: data.join("snowhill/idle.sh"),
            xscreensaver: home.join(".xscreensaver"),
            sway_configs: [home.join(".sway"), config.join("sway"), home.join(".i3"), config.join("i3")]
                .map(|folder| folder.join("config")),
            roots: [data, config].into_iter().chain(folders.state_dir()).chain([home]).collect(),
        })
    }

    /// Of the overlay or the wallpaper.
    pub fn starters_of(&self, part: Part) -> &Starters {
        &self.starters[usize::from(part == Part::Wallpaper)]
    }

    pub fn part_of(&self, path: &Path) -> Part {
        let is_among = |places: &[&PathBuf]| places.iter().any(|place| tail(place) == tail(path));
        match &self.starters {
            [overlay, _] if is_among(&[&overlay.autostart, &overlay.script]) => Part::Overlay,
            [_, own] if is_among(&[&own.autostart, &own.script, &self.plug_in, &self.plug_in_metadata]) => {
                Part::Wallpaper
            }
            _ => Part::Saver,
        }
    }

    pub fn all(&self) -> Vec<(&Path, Share)> {
        let own = [
            (&self.icon, ICON),
            (&self.launcher, "Comment=Change the snow and the scenery while you watch"),
            (&self.theme, "Comment=Snow falls on hills that are never the same twice"),
            (&self.autostart, "Comment=Starts the snow when the desktop is idle"),
            (&self.settings_page, "<screensaver name=\"snowhill\""),
            (&self.idle_script, " idle --after "),
            (&self.starters[0].autostart, LOGIN_MARK),
            (&self.starters[1].autostart, LOGIN_MARK),
            (&self.starters[0].script, " overlay"),
            (&self.starters[1].script, " wallpaper"),
            (&self.plug_in, "// Snowhill as a wallpaper of Plasma"),
            (&self.plug_in_metadata, "org.snowhill.wallpaper"),
        ];
        let shared =
            self.sway_configs.iter().map(|path| (path, Share::Line)).chain([(&self.xscreensaver, Share::Program)]);
        let all = own.into_iter().map(|(path, mark)| (path, Share::Whole(mark))).chain(shared);
        all.map(|(path, share)| (path.as_path(), share)).collect()
    }

    /// The record holds paths as text, which loses any bytes of a home's name that are not UTF-8.
    pub fn restored(&self, recorded: &str) -> PathBuf {
        let from = |root: &PathBuf| {
            let below = Path::new(recorded).strip_prefix(&*root.to_string_lossy()).ok()?;
            Some(root.iter().chain(below).collect())
        };
        self.roots.iter().find_map(from).unwrap_or_else(|| recorded.into())
    }

    /// By the file's name alone, as the user's folders may have moved since a record was written.
    pub fn share_of(&self, path: &Path) -> Share {
        let known = self.all().into_iter().find(|(place, _)| tail(place) == tail(path));
        // Only that one lies straight in the home, whose name may be any.
        known.map_or(Share::Program, |(_, share)| share)
    }
}

fn tail(path: &Path) -> PathBuf {
    path.iter().rev().take(2).collect()
}

pub fn saver_link() -> PathBuf {
    let folder = SAVER_FOLDERS.into_iter().find(|folder| Path::new(folder).is_dir()).unwrap_or(SAVER_FOLDERS[0]);
    Path::new(folder).join("snowhill")
}
