//! A place whose buildings stand close together cannot be stretched to fit a screen. It is laid out once, for 16:9,
//! and the eye steps back from it and aside: a wider screen sees more at its edges, and an upright one its middle.

use glam::Vec2;

use super::composer::Composer;
use crate::geometry::ramp;
use crate::scene::land::lens::FOCAL_LENGTH;

/// The x over z of a 16:9 screen's edge.
const EDGE: f32 = 8.0 / 9.0 / FOCAL_LENGTH;
/// Rules go on to this far across, which is past the edge of a 32:9 screen.
pub const WINGS: f32 = 2.3;

/// The view that a place's rules are written for.
#[derive(Clone, Copy)]
pub struct Framing {
    /// The eye's metres above the ground that the place stands on.
    pub eye: f32,
    pub horizon_over_crest: f32,
    /// The distance of its chief things.
    pub distance: f32,
}

#[derive(Clone, Copy)]
pub struct Stage {
    hand: f32,
    /// Of all that stands on it, in metres.
    shift: Vec2,
    /// How large its chief things look, against what the rules were written for.
    pub zoom: f32,
}

impl Framing {
    /// The higher eye of a screen that is this wide, in world units.
    pub fn eye_for(self, width: f32) -> f32 {
        self.eye / (width * 9.0 / 16.0).powf(0.45).clamp(0.55, 1.0)
    }

    /// `ground` is the height that the place stands at. An upright screen is centred on `middle` across.
    pub fn stage(self, scene: &Composer, ground: f32, middle: f32) -> Stage {
        const FARTHEST: f32 = 3.0;
        let lens = scene.lens();
        let crest = scene.layout.form.hill.heights_between(0.0, lens.width).element_sum() / 2.0;
        // A high hill leaves less room under the horizon, and the place steps back to stay in sight.
        let crowding = self.horizon_over_crest / (lens.horizon - crest).max(0.01);
        let back = ((lens.eye - ground) / self.eye * crowding.max(1.0)).clamp(1.0, FARTHEST);
        let aside = -scene.hand * middle * EDGE * ramp(0.72, 0.35, lens.breadth());
        Stage { hand: scene.hand, shift: Vec2::new(aside, back - 1.0) * self.distance, zoom: 1.0 / back }
    }
}

impl Stage {
    /// Where a spot lies that is so far across and away in the view that the rules were written for.
    pub fn spot(self, across: f32, distance: f32) -> Vec2 {
        Vec2::new(self.hand * across * EDGE, 1.0) * distance + self.shift
    }

    /// How far across so many metres reach, at a distance.
    pub fn across(metres: f32, distance: f32) -> f32 {
        metres / (EDGE * distance)
    }
}
