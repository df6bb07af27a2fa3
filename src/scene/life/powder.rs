//! The snow that a laden bough lets go: a few clumps, and the powder that trails from them.

use glam::{Vec2, Vec3};

use super::rhythm::{Episode, Rhythm};
use super::stroke::{Pigment, Stroke};
use super::trees::near_trees;
use crate::geometry::ramp;
use crate::scene::land::layout::{Layout, Thing};
use crate::scene::land::lens::{CREST_DISTANCE, FOCAL_LENGTH};
use crate::scene::weather::Outlook;

const PUFFS: Rhythm = Rhythm { name: "puff", every: 40.0, lasts: 6.5, chance: 0.7 };
const CLUMPS: u32 = 14;
const WISPS: u32 = 44;
const GRAVITY: f32 = 9.8;
/// A tree lower than this on the screen has too little snow to drop.
const SMALLEST_TREE: f32 = 0.2;
/// A stronger wind than this, in world units a second, takes the powder no faster.
const STRONGEST_WIND: f32 = 0.25;

pub fn puff(layout: &Layout, outlook: &Outlook) -> Vec<Stroke> {
    let Some(Episode { mut random, age }) = PUFFS.episode(&layout.brief.seed, outlook.seconds) else {
        return Vec::new();
    };
    let lens = layout.lens();
    let height_of = |tree: &Thing| tree.scale * tree.model.kind.height;
    let is_fit = |tree: &&Thing| {
        height_of(tree) * FOCAL_LENGTH / tree.foot.z > SMALLEST_TREE
            && (0.0..lens.width).contains(&lens.project(tree.foot).x)
    };
    let trees: Vec<&Thing> = near_trees(layout).filter(is_fit).collect();
    let Some(tree) = trees.get(random.below(trees.len())) else { return Vec::new() };

    // It is on the side that faces the middle of the picture, and no higher than can be seen.
    let in_view = lens.unproject(Vec2::Y * 0.9, tree.foot.z).y - tree.foot.y;
    let up = random.between(0.5, 0.8) * height_of(tree).min(in_view);
    let reach = tree.model.kind.radius * (tree.scale - up / tree.model.kind.height);
    let bough = tree.foot + Vec3::new(-0.8 * reach * tree.foot.x.signum(), up, 0.0);
    let distance = tree.foot.z - tree.model.kind.radius * tree.scale;
    let wind = outlook.conditions.wind.clamp(-STRONGEST_WIND, STRONGEST_WIND) * CREST_DISTANCE / FOCAL_LENGTH;

    let stroke = |index: u32| {
        let is_clump = index < CLUMPS;
        let (start, scatter) = (random.between(0.0, 0.7), random.vector(1.0).with_z(0.0));
        let age = (age - start).max(0.0);
        // A wisp comes off a clump some way down, and then hangs in the air.
        let shed = if is_clump { f32::MAX } else { random.between(0.05, 1.1) };
        let (falling, hanging) = (age.min(shed), (age - shed).max(0.0));
        let dropped = fall(falling, if is_clump { random.between(2.5, 4.5) } else { 3.5 }) + fall(hanging, 0.45);
        let spread = scatter * Vec3::new(0.25 + 0.12 * age, 0.1, 0.0);
        let position = bough + spread + Vec3::new(wind * (0.2 * falling + 0.8 * hanging), -dropped, 0.0);
        let (radius, opacity) = match is_clump {
            true => (random.between(0.025, 0.06), 0.9 * ramp(0.0, 0.15, age)),
            false => (0.1 + 0.22 * hanging.sqrt(), 0.3 * ramp(0.0, 0.25, hanging) * (-0.75 * hanging).exp()),
        };
        let left = ramp(0.0, 0.4, up - dropped) * ramp(PUFFS.lasts, PUFFS.lasts - 2.0, age + start);
        Stroke::blot(
            lens.project(position),
            radius * FOCAL_LENGTH / position.z,
            distance,
            Pigment::Powder,
            opacity * left,
        )
    };
    (0..CLUMPS + WISPS).map(stroke).filter(|stroke| stroke.opacity > 0.0).collect()
}

/// The metres that something has fallen from rest, against air that holds it to a top speed.
fn fall(seconds: f32, top_speed: f32) -> f32 {
    let lag = top_speed / GRAVITY;
    top_speed * (seconds - lag * (1.0 - (-seconds / lag).exp()))
}
