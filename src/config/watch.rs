//! Tells when the config, or a file that it names, has been saved.
//!
//! It looks the path up again and again. Watches that the system keeps are tied to one folder or file, and are lost
//! when that is moved or replaced, or when a link comes to lead elsewhere.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::files::Stamp;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Editors save in several steps. The file is read once they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(60);

/// Some files, which need not exist yet, as they were at one moment.
#[derive(Clone, PartialEq)]
pub struct Watched(BTreeMap<PathBuf, Option<Stamp>>);

impl Watched {
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect())
    }

    /// Calls `on_save`, on another thread, after each save from that moment on. That gives the files to watch next.
    pub fn follow(mut self, mut on_save: impl FnMut() -> Vec<PathBuf> + Send + 'static) {
        let mut seen = self.clone();
        let watch = move || {
            loop {
                std::thread::sleep(if seen == self { LOOK_EVERY } else { QUIET });
                let before = std::mem::replace(&mut seen, Self::new(self.0.keys().cloned()));
                if seen == before && seen != self {
                    self = Self::new(on_save());
                    // A file that was saved again meanwhile keeps its older stamp, and so is heard of again.
                    self.0.iter_mut().for_each(|(path, stamp)| *stamp = *seen.0.get(path).unwrap_or(stamp));
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("config watcher".into()).spawn(watch) {
            log::warn!("cannot watch the config for changes: {error}");
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::path::Path;
    use std::sync::mpsc;

    use super::*;
    use crate::files::write_text;

    #[test]
    fn saves_are_heard_of_whatever_happens_to_the_link_and_the_folders() {
        let home = tempfile::tempdir().unwrap();
        let [folder, link, target] =
            ["config", "config/config.toml", "dotfiles/snow.toml"].map(|name| home.path().join(name));
        let (sender, saves) = mpsc::channel();
        let read = link.clone();
        let on_save = move || {
            sender.send(fs::read_to_string(&read).unwrap_or_default()).ok();
            vec![read.clone()]
        };
        Watched::new([link.clone()]).follow(on_save);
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
