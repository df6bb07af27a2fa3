//! Curves, polygons and the mapping from pixels to world units.

pub mod mending;
pub mod polygon;
mod rect;
pub mod spline;
mod viewport;

pub use rect::Rect;
pub use viewport::Viewport;

/// Eases from 0, where `value` is `start`, to 1, where it is `end`. They may come in either order.
pub fn ramp(start: f32, end: f32, value: f32) -> f32 {
    smoothstep((value - start) / (end - start))
}

pub fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
