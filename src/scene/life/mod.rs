//! What comes and goes in a landscape. All of it is a function of the seed and the time, and keeps no state.

mod beacon;
mod birds;
mod dab;
mod dial;
pub mod fireworks;
pub mod fox;
mod lights;
mod powder;
mod rhythm;
mod stars;
mod trees;

use std::sync::Arc;

use glam::Vec2;
use jiff::civil::Time;

pub use self::dab::{Dab, Pigment};
use self::lights::Lights;
use self::stars::Stars;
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
    pub fn dabs(&self, outlook: &Outlook, moon: Option<Vec2>, time: Time) -> Vec<Dab> {
        let mut dabs = Vec::new();
        let depth = ramp(DEEP_SNOW[0], DEEP_SNOW[1], outlook.conditions.snowed);
        let in_deep_snow = |dab: Dab| Dab { opacity: dab.opacity * depth, ..dab };
        if let Some(stars) = &self.stars {
            dabs.extend(stars.dabs(outlook.seconds, moon));
        }
        if let Some((layout, lights)) = &self.land {
            dabs.extend(lights.dabs(outlook.seconds));
            dabs.extend(layout.fittings.dials.iter().flat_map(|face| dial::hands(face, layout.lens(), time)));
            dabs.extend(
                layout.fittings.beacons.iter().flat_map(|lamp| beacon::dabs(lamp, layout.lens(), outlook.seconds)),
            );
            if self.has_creatures {
                dabs.extend(birds::flock(layout, outlook.seconds));
            }
            dabs.extend(powder::puff(layout, outlook).into_iter().map(in_deep_snow));
        }
        dabs.extend(self.visit(outlook).iter().flat_map(fox::Visit::dabs).map(in_deep_snow));
        dabs
    }

    /// So many seconds after a countdown has ended.
    pub fn fireworks(&self, seconds: f32) -> Vec<Dab> {
        fireworks::dabs(&self.seed, self.width, self.land.as_ref().map(|(layout, _)| layout.lens()), seconds)
    }

    pub fn visit(&self, outlook: &Outlook) -> Option<fox::Visit<'_>> {
        let (layout, _) = self.land.as_ref().filter(|(layout, _)| self.has_creatures && layout.nature.has_fox)?;
        fox::Visit::at(layout, outlook.seconds)
    }
}
