//! What comes and goes in a landscape. All of it is a function of the seed and the time, and keeps no state.

mod birds;
pub mod fox;
mod lights;
mod powder;
mod stars;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use self::lights::Lights;
use self::stars::Stars;
use super::Scene;
use super::land::layout::{Layout, Thing};
use super::land::lens::{FOCAL_LENGTH, Lens};
use super::models::Kind;
use super::weather::Outlook;
use crate::random::{Seed, Stream};

/// Trees farther than this many metres stand still. No forest starts so near.
pub const STIRRING_ENDS: f32 = 30.0;
/// So does the foot of every tree, up to this height on the screen.
pub const STIFF_HEIGHT: f32 = 0.1;

/// A small tapered stroke with round ends, on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    pub ends: [Vec2; 2],
    pub radii: [f32; 2],
    /// In metres. It is hidden by what is nearer.
    pub distance: f32,
    /// From 0 for a hard edge to 1 for a blur.
    pub softness: f32,
    pub pigment: Pigment,
    pub opacity: f32,
}

/// What a dab is made of. The light gives it its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pigment {
    /// From 0 for a blue star to 1 for an orange one.
    Starlight(f32),
    Feathers,
    Powder,
    /// On snow.
    Shadow,
    /// Shows on lit windows only.
    DarkPane,
    /// Shows on their warm reflections only.
    MirroredPane,
}

impl Dab {
    /// A soft round one.
    fn blot(centre: Vec2, radius: f32, distance: f32, pigment: Pigment, opacity: f32) -> Self {
        Self { ends: [centre; 2], radii: [radius; 2], distance, softness: 1.0, pigment, opacity }
    }

    /// One with a hard edge between two positions on the land, each with its radius in metres.
    fn stroke(lens: &Lens, ends: [(Vec3, f32); 2], pigment: Pigment) -> Self {
        Self {
            ends: ends.map(|(position, _)| lens.project(position)),
            radii: ends.map(|(position, radius)| radius * FOCAL_LENGTH / position.z),
            distance: ends[0].0.z,
            softness: 0.0,
            pigment,
            opacity: 1.0,
        }
    }
}

/// Something that may happen once in each stretch of time, and is over by its end.
struct Episode {
    /// The same numbers for as long as it lasts.
    random: Stream,
    /// Seconds since it began.
    age: f32,
}

/// How often an episode comes.
struct Rhythm {
    name: &'static str,
    /// The seconds of a stretch, and the most that an episode takes.
    every: f32,
    lasts: f32,
    chance: f64,
}

impl Rhythm {
    /// A new landscape starts quietly, for this many seconds.
    const LULL: f32 = 4.0;

    fn episode(&self, seed: &Seed, seconds: f64) -> Option<Episode> {
        let stretch = f64::from(self.every);
        let mut random = seed.stream(self.name, (seconds / stretch) as usize);
        let age = (seconds % stretch) as f32 - random.between(Self::LULL, self.every - self.lasts);
        (random.chance(self.chance) && (0.0..self.lasts).contains(&age)).then_some(Episode { random, age })
    }
}

/// A swing from -1 to 1 and back in `period` seconds, which is `start` of the way through at time 0.
fn swing(seconds: f64, period: f32, start: f32) -> f32 {
    (std::f32::consts::TAU * ((seconds / f64::from(period)).fract() as f32 + start)).sin()
}

/// The trees that are near enough to stir.
pub fn near_trees(layout: &Layout) -> impl Iterator<Item = &Thing> {
    let is_tree = |thing: &&Thing| !thing.model.kind.is_built() && thing.model.kind != Kind::Weeds;
    layout.things.iter().filter(is_tree).filter(|tree| tree.foot.z < STIRRING_ENDS)
}

/// All that lives in one landscape.
pub struct Life {
    stars: Option<Stars>,
    land: Option<(Arc<Layout>, Lights)>,
    has_creatures: bool,
}

impl Life {
    pub fn new(scene: &Scene, has_stars: bool, has_creatures: bool) -> Self {
        Self {
            stars: has_stars.then(|| Stars::new(scene)),
            land: scene.layout.as_ref().map(|layout| (layout.clone(), Lights::new(layout))),
            has_creatures,
        }
    }

    /// Far to near. `moon` is where the moon is, if there is one.
    pub fn dabs(&self, outlook: &Outlook, moon: Option<Vec2>) -> Vec<Dab> {
        let mut dabs = Vec::new();
        if let Some(stars) = &self.stars {
            dabs.extend(stars.dabs(outlook.seconds, moon));
        }
        if let Some((layout, lights)) = &self.land {
            dabs.extend(lights.dabs(outlook.seconds));
            if self.has_creatures {
                dabs.extend(birds::flock(layout, outlook.seconds));
            }
            dabs.extend(powder::puff(layout, outlook));
        }
        dabs.extend(self.visit(outlook).iter().flat_map(fox::Visit::dabs));
        dabs
    }

    pub fn visit(&self, outlook: &Outlook) -> Option<fox::Visit<'_>> {
        let (layout, _) = self.land.as_ref().filter(|_| self.has_creatures)?;
        fox::Visit::at(layout, outlook.seconds)
    }
}
