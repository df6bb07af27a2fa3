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
use crate::host::desk::AppWindow;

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
        let path_in = |variable| std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
        if path_in("WAYLAND_DISPLAY").is_none() {
            return Ok(Self::default());
        }
        if let Some(socket) = path_in("SWAYSOCK") {
            poll(move || sway::windows(&socket), tell)
        } else if let Some((folder, instance)) = path_in("XDG_RUNTIME_DIR").zip(path_in("HYPRLAND_INSTANCE_SIGNATURE"))
        {
            let socket = folder.join("hypr").join(instance).join(".socket.sock");
            poll(move || hyprland::windows(&socket), tell)
        } else {
            let script =
                kwin::Script::load(name, tell).inspect_err(|error| log::debug!("no windows from KWin: {error:#}"));
            Ok(Self { _script: script.ok() })
        }
    }
}

/// Neither sway nor Hyprland tells when a floating window moves.
fn poll(
    ask: impl Fn() -> anyhow::Result<Vec<AppWindow>> + Send + 'static,
    tell: impl Fn(Vec<AppWindow>) + Send + 'static,
) -> anyhow::Result<Feed> {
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
