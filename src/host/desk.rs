//! The other programs' windows on a desktop, and what they mean for the snow on one monitor.
#![cfg_attr(not(freedesktop), allow(dead_code))]

use glam::Vec2;

use super::monitors::Monitor;
use crate::geometry::{Rect, Viewport};
use crate::scene::sills::WindowFrame;

/// The bottom of the screen passes for a window with this id.
const FLOOR_ID: u64 = u64::MAX;

/// One that can be seen, unless others hide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AppWindow {
    pub id: u64,
    /// With its title bar, and without its shadow.
    pub area: Rect,
    pub kind: WindowKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowKind {
    Ordinary,
    /// A bar or a dock.
    Panel,
    /// A film, a game, a screensaver or a locker.
    FullScreen,
    /// A file manager's, which lies in front of any wallpaper.
    Desktop,
}

/// What an overlay's snow lands on, from back to front as `windows` are. None where it has to stand back.
pub fn frames_on(monitor: &Monitor, windows: &[AppWindow]) -> Option<Vec<WindowFrame>> {
    let here: Vec<_> = windows.iter().filter(|window| window.area.overlaps(monitor.area())).collect();
    if here.iter().any(|window| window.kind == WindowKind::FullScreen) {
        return None;
    }
    let world = Vec2::new(Viewport::new(monitor.pixels.x, monitor.pixels.y).world_width() as f32, 1.0);
    let scale = world / monitor.extent.as_vec2();
    let frame = |window: &&AppWindow| {
        let from_corner = (window.area.start.as_vec2() - monitor.position.as_vec2()) * scale;
        let top_left = Vec2::new(from_corner.x, 1.0 - from_corner.y);
        WindowFrame { id: window.id, top_left, size: window.area.size().as_vec2() * scale }
    };
    let of_kind = |kind: WindowKind| here.iter().filter(move |window| window.kind == kind).map(frame);
    let floor = WindowFrame { id: FLOOR_ID, top_left: Vec2::ZERO, size: Vec2::new(world.x, 0.0) };
    Some(of_kind(WindowKind::Ordinary).chain([floor]).chain(of_kind(WindowKind::Panel)).collect())
}

/// Whether nothing of a wallpaper can be seen there.
pub fn is_covered(monitor: &Monitor, windows: &[AppWindow]) -> bool {
    monitor.area().is_covered_by(&windows.iter().map(|window| window.area).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_monitor_heeds_only_its_own_windows() {
        let monitor = |x| Monitor {
            position: [x, 0].into(),
            extent: [200, 100].into(),
            pixels: [400, 200].into(),
            ..Monitor::default()
        };
        let window = |id, x, kind| AppWindow { id, area: Rect::at([x, 25].into(), [50, 50].into()), kind };
        let windows = [
            window(1, 0, WindowKind::FullScreen),
            window(2, 300, WindowKind::Ordinary),
            window(3, 400, WindowKind::Ordinary),
        ];
        assert_eq!(frames_on(&monitor(0), &windows), None);
        let frames = frames_on(&monitor(200), &windows).unwrap();
        assert_eq!(frames[0], WindowFrame { id: 2, top_left: Vec2::new(1.0, 0.75), size: Vec2::splat(0.5) });
        assert_eq!(frames[1..].iter().map(|frame| frame.id).collect::<Vec<_>>(), [FLOOR_ID]);
    }
}
