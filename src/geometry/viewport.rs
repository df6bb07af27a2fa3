//! How a screen's pixels map to the world, in which the screen is 1.0 high.

/// Past these shapes the picture is stretched, so that a sliver of a window needs no vast or vanishing world.
const NARROWEST: f64 = 0.125;
const WIDEST: f64 = 8.0;

/// The size of a picture in pixels, never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width.max(1), height: height.max(1) }
    }

    /// The x of the right edge, in world units.
    pub fn world_width(self) -> f64 {
        (f64::from(self.width) / f64::from(self.height)).clamp(NARROWEST, WIDEST)
    }

    pub fn scaled(self, scale: f32) -> Self {
        let side = |side: u32| (side as f32 * scale).round() as u32;
        Self::new(side(self.width), side(self.height))
    }

    /// The same shape, shrunk if need be until neither side passes `longest`.
    pub fn within(self, longest: u32) -> Self {
        self.scaled((longest as f32 / self.width.max(self.height) as f32).min(1.0))
    }
}
