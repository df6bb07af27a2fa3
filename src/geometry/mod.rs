//! Curves, polygons and the mapping from pixels to world units.

pub mod polygon;
pub mod spline;
mod viewport;

pub use viewport::Viewport;
