//! Tells when the config, or a file that it names, has been saved.
//!
//! It looks the path up again and again. Watches that the system keeps are tied to one folder or file, and are lost
//! when that is moved or replaced, or when a link comes to lead elsewhere.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::files::Stamp;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Editors save in several steps. The file is read once they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(60);

pub type Stamps = BTreeMap<PathBuf, Option<Stamp>>;

/// Some files, which need not exist yet.
pub struct Watched {
    /// As they were when a save was last told of, and at the last look.
    told: Stamps,
    seen: Stamps,
    next_look: Instant,
}

impl Default for Watched {
    fn default() -> Self {
        Self::new([])
    }
}

impl Watched {
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let told = stamps_of(paths);
        Self { seen: told.clone(), told, next_look: Instant::now() }
    }

    /// Watches these from now on. One that it watched before still counts as it was then.
    pub fn change_to(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let stamp_of = |path: &PathBuf| self.told.get(path).copied().unwrap_or_else(|| Stamp::of(path));
        self.told = paths.into_iter().map(|path| (path.clone(), stamp_of(&path))).collect();
    }

    /// Watches these too, which were as their stamps say when they were read.
    pub fn add(&mut self, stamps: Stamps) {
        self.told.extend(stamps);
    }

    /// True once for each save. It may be asked as often as one likes.
    pub fn has_been_saved(&mut self) -> bool {
        if Instant::now() < self.next_look {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, stamps_of(self.told.keys().cloned()));
        let is_saved = self.seen == before && self.seen != self.told;
        if is_saved {
            self.told.clone_from(&self.seen);
        }
        self.next_look = Instant::now() + if self.seen == self.told { LOOK_EVERY } else { QUIET };
        is_saved
    }

    /// Calls `on_save` on another thread, for as long as the program runs. One that panics is called again at the next save.
    pub fn follow(mut self, mut on_save: impl FnMut(&mut Self) + Send + 'static) {
        let watch = move || {
            loop {
                std::thread::sleep(self.next_look.saturating_duration_since(Instant::now()));
                if self.has_been_saved() {
                    catch_unwind(AssertUnwindSafe(|| on_save(&mut self))).ok();
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("config watcher".into()).spawn(watch) {
            log::warn!("cannot watch the config for changes: {error}");
        }
    }
}

pub fn stamps_of(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect()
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
        let on_save = move |_: &mut Watched| {
            let text = fs::read_to_string(&read).unwrap_or_default();
            sender.send(text.clone()).ok();
            assert_ne!(text, "c", "this panic must not end the watch");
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
