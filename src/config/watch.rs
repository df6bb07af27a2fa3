//! Tells when the config has been saved.
//!
//! It looks the path up again and again. Watches that the system keeps are tied to one folder or file, and are lost
//! when that is moved or replaced, or when a link comes to lead elsewhere.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::files::Stamp;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Editors save in several steps. The file is read once they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(60);

/// Watches until it is dropped.
pub struct Watcher {
    _hang_up: Sender<()>,
}

impl Watcher {
    /// Calls `on_save`, on another thread, after each save of `path`, which need not exist yet.
    pub fn new(path: &Path, on_save: impl Fn() + Send + 'static) -> anyhow::Result<Self> {
        let (sender, hung_up) = mpsc::channel();
        let path = std::path::absolute(path)?;
        let mut reported = Stamp::of(&path);
        let mut seen = reported;
        std::thread::Builder::new().name("config watcher".into()).spawn(move || {
            while hung_up.recv_timeout(if seen == reported { LOOK_EVERY } else { QUIET })
                == Err(RecvTimeoutError::Timeout)
            {
                let before = std::mem::replace(&mut seen, Stamp::of(&path));
                if seen == before && seen != reported {
                    reported = seen;
                    on_save();
                }
            }
        })?;
        Ok(Self { _hang_up: sender })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;
    use crate::files::write_text;

    #[test]
    fn saves_are_heard_of_whatever_happens_to_the_link_and_the_folders() {
        let home = tempfile::tempdir().unwrap();
        let [folder, link, target] =
            ["config", "config/config.toml", "dotfiles/snow.toml"].map(|name| home.path().join(name));
        let (sender, saves) = mpsc::channel();
        let read = link.clone();
        let _watcher =
            Watcher::new(&link, move || drop(sender.send(fs::read_to_string(&read).unwrap_or_default()))).unwrap();
        let hear = |text: &str| while saves.recv_timeout(Duration::from_secs(90)).unwrap() != text {};
        let save = |path: &Path, text| write_text(path, text).map(|()| hear(text)).unwrap();

        fs::create_dir(&folder).and_then(|()| std::os::unix::fs::symlink(&target, &link)).unwrap();
        save(&target, "a");
        fs::remove_file(&target).unwrap();
        hear("");
        save(&target, "b");
        fs::rename(&folder, home.path().join("old")).unwrap();
        save(&link, "c");
        save(&link, "d");
    }
}
