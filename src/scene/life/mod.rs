//! What comes and goes in a landscape. All of it is a function of the seed and the time, and keeps no state.

mod beacon;
mod birds;
mod dial;
pub mod fireworks;
pub mod fox;
mod lights;
mod powder;
mod rhythm;
mod stars;
mod stroke;
mod trees;

use std::sync::Arc;

use glam::Vec2;
use jiff::civil::Time;

use self::lights::Lights;
use self::stars::Stars;
pub use self::stroke::{Pigment, Stroke};
pub use self::trees::{STIFF_HEIGHT, STIRRING_ENDS, near_trees};
use super::Scene;
use super::land::layout::Layout;
use super::weather::Outlook;
use crate::geometry::ramp;
use crate::random::Seed;

/// The stages of winter between which the snow gets deep enough to build up, to take tracks and to blow about.
pub const DEEP_SNOW: [f32; 2] = [0.7, 0.95];

/// All that lives in one landscape.
pub struct Life {
    seed: Seed,
    width: f32,
    stars: Option<Stars>,
    land: Option<(Arc<Layout>, Lights)>,
    has_creatures: bool,
}

impl Life {
    pub fn new(scene: &Scene, has_stars: bool, has_creatures: bool) -> Self {
        Self {
            seed: scene.seed.clone(),
            width: scene.width,
            stars: has_stars.then(|| Stars::new(scene)),
            land: scene.layout.as_ref().map(|layout| (layout.clone(), Lights::new(layout))),
            has_creatures,
        }
    }

    /// Far to near. `moon` is where the moon is, if there is one, and `time` is what a tower's clock reads.
    pub fn strokes(&self, outlook: &Outlook, moon: Option<Vec2>, time: Time) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        let depth = ramp(DEEP_SNOW[0], DEEP_SNOW[1], outlook.conditions.snowed);
        let in_deep_snow = |stroke: Stroke| Stroke { opacity: stroke.opacity * depth, ..stroke };
        if let Some(stars) = &self.stars {
            strokes.extend(stars.strokes(outlook.seconds, moon));
        }
        if let Some((layout, lights)) = &self.land {
            strokes.extend(lights.strokes(outlook.seconds));
            strokes.extend(layout.fittings.dials.iter().flat_map(|face| dial::hands(face, layout.lens(), time)));
            strokes.extend(
                layout.fittings.beacons.iter().flat_map(|lamp| beacon::strokes(lamp, layout.lens(), outlook.seconds)),
            );
            if self.has_creatures {
                strokes.extend(birds::flock(layout, outlook.seconds));
            }
            strokes.extend(powder::puff(layout, outlook).into_iter().map(in_deep_snow));
        }
        strokes.extend(self.visit(outlook).iter().flat_map(fox::Visit::strokes).map(in_deep_snow));
        strokes
    }

    /// So many seconds after a countdown has ended.
    pub fn fireworks(&self, seconds: f32) -> Vec<Stroke> {
        fireworks::strokes(&self.seed, self.width, self.land.as_ref().map(|(layout, _)| layout.lens()), seconds)
    }

    pub fn visit(&self, outlook: &Outlook) -> Option<fox::Visit<'_>> {
        let (layout, _) = self.land.as_ref().filter(|(layout, _)| self.has_creatures && layout.nature.has_fox)?;
        fox::Visit::at(layout, outlook.seconds)
    }
}
