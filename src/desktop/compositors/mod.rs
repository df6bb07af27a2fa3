//! Where a Wayland compositor has put the windows. No protocol tells, so each is asked in its own way.

mod hyprland;
mod kwin;
mod sway;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::{IVec2, UVec2};
use serde_json::Value;

use crate::geometry::Rect;
use crate::host::desk::{AppWindow, WindowKind};

/// Between two questions while windows move, and once they have been still for a while.
const QUICK_POLL: Duration = Duration::from_millis(30);
const SLOW_POLL: Duration = Duration::from_millis(300);
const A_WHILE: Duration = Duration::from_secs(2);
/// For an answer.
const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it takes out whatever has been put into the compositor.
#[derive(Default)]
pub struct Feed {
    _script: Option<kwin::Script>,
}

impl Feed {
    /// Calls `tell`, on another thread, with the windows from back to front whenever they change.
    /// On a compositor that cannot be asked it never does. No other feed may have the same `name`.
    pub fn start(name: &str, tell: impl Fn(Vec<AppWindow>) + Send + Sync + 'static) -> anyhow::Result<Self> {
        if let Some(ask) = question() {
            return poll(ask, tell);
        }
        let load =
            || kwin::Script::load(name, tell).inspect_err(|error| log::debug!("no windows from KWin: {error:#}")).ok();
        Ok(Self { _script: path_in("WAYLAND_DISPLAY").and_then(|_| load()) })
    }
}

/// On sway and Hyprland, where a browser's film does not hold idleness off.
pub fn is_any_full_screen() -> bool {
    let windows = question().and_then(|ask| ask().ok()).unwrap_or_default();
    windows.iter().any(|window| window.kind == WindowKind::FullScreen)
}

type Question = Box<dyn Fn() -> anyhow::Result<Vec<AppWindow>> + Send>;

/// How to ask for the windows, if the compositor has a socket for that.
fn question() -> Option<Question> {
    path_in("WAYLAND_DISPLAY")?;
    if let Some(socket) = path_in("SWAYSOCK") {
        return Some(Box::new(move || sway::windows(&socket)));
    }
    let folder = path_in("XDG_RUNTIME_DIR")?.join("hypr").join(path_in("HYPRLAND_INSTANCE_SIGNATURE")?);
    Some(Box::new(move || hyprland::windows(&folder.join(".socket.sock"))))
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// Neither sway nor Hyprland tells when a floating window moves.
fn poll(ask: Question, tell: impl Fn(Vec<AppWindow>) + Send + 'static) -> anyhow::Result<Feed> {
    let watch = move || {
        let (mut known, mut changed_at, mut has_warned) = (Vec::new(), Instant::now(), false);
        loop {
            let windows = ask().unwrap_or_else(|error| {
                if !std::mem::replace(&mut has_warned, true) {
                    log::warn!("the compositor does not say where its windows are: {error:#}");
                }
                Vec::new()
            });
            if windows != known {
                (known, changed_at) = (windows.clone(), Instant::now());
                tell(windows);
            }
            std::thread::sleep(if changed_at.elapsed() < A_WHILE { QUICK_POLL } else { SLOW_POLL });
        }
    };
    std::thread::Builder::new().name("windows".into()).spawn(watch)?;
    Ok(Feed::default())
}

fn id_of(name: &Value) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(name)
}

fn rect_of(x: &Value, y: &Value, width: &Value, height: &Value) -> Option<Rect> {
    let whole = |number: &Value| number.as_f64().map(f64::round);
    let (start, size) =
        (IVec2::new(whole(x)? as i32, whole(y)? as i32), UVec2::new(whole(width)? as u32, whole(height)? as u32));
    Some(Rect::at(start, size))
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
