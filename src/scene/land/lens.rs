//! The camera. It shifts but never tilts, so uprights stay upright and a column of pixels is one line on the map.
//!
//! The land is in metres: x right, y up, z away. A spot is a place on the map, (x, z).

use glam::{Vec2, Vec3};

/// In world units, of which the screen is one high.
pub const FOCAL_LENGTH: f32 = 1.3;
/// No ground nearer than this is on the screen.
pub const NEAREST: f32 = 9.0;
/// The distance of the nearest hill's crest.
pub const CREST_DISTANCE: f32 = 18.0;
pub const FARTHEST: f32 = 8400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The screen's width in world units.
    pub width: f32,
    /// Metres above the ice.
    pub eye: f32,
    /// The height on the screen of all that is level with the eye.
    pub horizon: f32,
}

impl Lens {
    pub fn project(&self, point: Vec3) -> Vec2 {
        Vec2::new(self.width / 2.0, self.horizon) + Vec2::new(point.x, point.y - self.eye) * FOCAL_LENGTH / point.z
    }

    /// The point at a distance that shows at a place on the screen.
    pub fn unproject(&self, screen: Vec2, distance: f32) -> Vec3 {
        let offset = (screen - Vec2::new(self.width / 2.0, self.horizon)) * distance / FOCAL_LENGTH;
        Vec3::new(offset.x, offset.y + self.eye, distance)
    }

    /// The line of sight through a place on the screen, with a z of 1.
    pub fn sight(&self, screen: Vec2) -> Vec3 {
        self.unproject(screen, 1.0) - Vec3::Y * self.eye
    }

    /// The spot at a distance that shows `across` the screen, from -1 at its left edge to 1 at its right.
    pub fn spot(&self, across: f32, distance: f32) -> Vec2 {
        Vec2::new(across * self.width / 2.0 * distance / FOCAL_LENGTH, distance)
    }

    pub fn screen_x(&self, spot: Vec2) -> f32 {
        self.width / 2.0 + spot.x * FOCAL_LENGTH / spot.y
    }

    /// The screen's width against that of a 16:9 one.
    pub fn breadth(&self) -> f32 {
        self.width * 9.0 / 16.0
    }

    /// The same, but 1 from 4:3 to 21:9, where a seed shows the same things. Rules count and size things by this.
    pub fn room(&self) -> f32 {
        match self.breadth() {
            upright @ ..0.5 => upright,
            narrow @ ..0.75 => 2.0 * narrow - 0.5,
            wide => (2.0 * wide - 1.75).min(wide).max(1.0),
        }
    }
}
