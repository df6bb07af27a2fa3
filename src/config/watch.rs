//! Tells when the config has been saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use notify::{EventKind, RecursiveMode};

use crate::files;

/// Editors save in several steps. The file is read once they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(60);

enum Message {
    Touched(Vec<PathBuf>),
    Stop,
}

/// Watches until it is dropped.
pub struct Watcher(Sender<Message>);

impl Watcher {
    /// Calls `on_save`, on another thread, after each save of `path`, which need not exist yet.
    pub fn new(path: &Path, on_save: impl Fn() + Send + 'static) -> anyhow::Result<Self> {
        let (sender, messages) = mpsc::channel();
        let events = sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                events.send(Message::Touched(event.paths)).ok();
            }
        })?;
        let path = std::path::absolute(path)?;
        let mut names = follow(&mut watcher, &path);
        std::thread::Builder::new().name("config watcher".into()).spawn(move || {
            while await_save(&messages, &names) {
                // The save may have made the folder, or pointed a link elsewhere.
                names = follow(&mut watcher, &path);
                on_save();
            }
        })?;
        Ok(Self(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.send(Message::Stop).ok();
    }
}

/// Watches folders rather than the file, which a save by renaming replaces. Returns the names that matter in them.
fn follow(watcher: &mut impl notify::Watcher, path: &Path) -> Vec<PathBuf> {
    let link_target = path.canonicalize().ok();
    let names = [path].into_iter().chain(link_target.as_deref());
    let watch = |name: &Path| {
        let name = name.ancestors().find(|ancestor| files::folder_of(ancestor).is_dir())?;
        let folder = files::folder_of(name).canonicalize().ok()?;
        let watched = watcher.watch(&folder, RecursiveMode::NonRecursive);
        watched.inspect_err(|error| log::warn!("cannot watch {} for changes: {error}", folder.display())).ok()?;
        Some(folder.join(name.file_name()?))
    };
    names.filter_map(watch).collect()
}

/// False once the watcher is dropped.
fn await_save(messages: &Receiver<Message>, names: &[PathBuf]) -> bool {
    let mut saved_at = None;
    loop {
        let quiet_left = saved_at.map_or(Duration::MAX, |at: std::time::Instant| QUIET.saturating_sub(at.elapsed()));
        match messages.recv_timeout(quiet_left) {
            Ok(Message::Touched(paths)) if paths.iter().any(|path| names.contains(path)) => {
                saved_at = Some(std::time::Instant::now());
            }
            Ok(Message::Touched(_)) => {}
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => return true,
        }
    }
}
