//! A garden's stones and plants.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::pond::Pond;
use crate::scene::heavens::{Heavens, ROUND};
use crate::scene::land::layout::Thing;
use crate::scene::land::lens::FOCAL_LENGTH;
use crate::scene::models::Model;
use crate::scene::models::garden::pine::{self, Habit};
use crate::scene::models::garden::{lantern_line, maple, shrubs, stones};
use crate::scene::places::composer::Composer;
use crate::scene::places::stage::{Stage, WINGS};

/// What no stone or shrub may stand in front of: a spot, and half its width in metres.
pub type Landmark = (Vec2, f32);

pub fn plant(scene: &mut Composer, model: Model, spot: Vec2, scale: f32, breadth: f32) {
    scene.put(Thing::new(model, scene.foot(spot), scale).stretched(scene.hand * breadth));
}

/// A chief stone, and one or two lesser ones beside it.
fn group_stones(scene: &mut Composer, spot: Vec2, size: f32) {
    let (side, count) = (scene.random.sign(), 2 + scene.random.below(2));
    for (aside, behind, share) in [(0.0, 0.0, 1.0), (1.15, -0.45, 0.55), (-1.0, -0.3, 0.4)].into_iter().take(count) {
        let (model, breadth) =
            (stones::boulder(scene.random.below(6) as u16), scene.random.sign() * scene.between(0.9..1.2));
        let sunk = 0.1 * size * share;
        let foot = scene.foot(spot + size * Vec2::new(side * aside, behind)) - Vec3::Y * sunk;
        scene.put(Thing::new(model, foot, size * share).stretched(breadth));
    }
}

/// Groups of stones where the land meets the water, and shrubs behind them.
pub fn edge_the_pond(scene: &mut Composer, stage: Stage, pond: &Pond, landmarks: &[Landmark]) {
    const TRIES: u32 = 3000;
    const SPACING: f32 = 4.2;
    let mut taken: Vec<Vec2> = Vec::new();
    for _ in 0..TRIES {
        scene.apart(|scene| {
            let spot = stage.spot(scene.random.around(WINGS), scene.between(36.0..94.0));
            let hides =
                |&(what, half): &Landmark| (spot.x * what.y / spot.y - what.x).abs() < half && spot.y < what.y + 4.0;
            if taken.iter().any(|other| other.distance(spot) < SPACING) || landmarks.iter().any(hides) {
                return;
            }
            let inland = pond.inland(spot);
            if (-0.9..-0.2).contains(&inland) {
                let size = 0.75 + 0.9 * scene.between(0.0..1.0).powi(2);
                group_stones(scene, spot, size);
                taken.push(spot);
            } else if (1.5..7.0).contains(&inland) && scene.random.chance(0.04) {
                let (model, scale) = (shrubs::shrub(scene.random.below(3) as u16), scene.between(1.0..1.65));
                plant(scene, model, spot, scale, 1.15);
                taken.push(spot);
            }
        });
    }
}

/// They stand along the far banks, and beside the buildings.
pub fn plant_maples(scene: &mut Composer, stage: Stage, pond: &Pond, landmarks: &[Landmark]) {
    const TRIES: u32 = 260;
    const SPACING: f32 = 8.0;
    let mut taken: Vec<Vec2> = Vec::new();
    for _ in 0..TRIES {
        let spot = stage.spot(scene.random.around(WINGS), scene.between(52.0..100.0));
        let (variant, height) = (scene.random.below(2) as u16, scene.between(5.0..8.5));
        let hides =
            |&(what, half): &Landmark| (spot.x * what.y / spot.y - what.x).abs() < half + 2.5 && spot.y < what.y + 6.0;
        let is_crowded = taken.iter().any(|other| other.distance(spot) < SPACING) || landmarks.iter().any(hides);
        if (1.0..9.0).contains(&pond.inland(spot)) && !is_crowded {
            plant(scene, maple::model(variant), spot, height, 1.55);
            taken.push(spot);
        }
    }
}

/// The nearest hill: a lantern, a camellia, and stones with plume grass. It mostly has a pine at the moon's edge.
pub fn plant_the_bank(scene: &mut Composer) {
    let small = scene.lens().room().min(1.0).sqrt();
    let corner = scene.any_spot(-0.95..-0.89, 14.0..15.0);
    let has_pine = scene.random.chance(0.7);
    if has_pine {
        scene.apart(|scene| frame_with_a_pine(scene, corner));
    }
    let side = if has_pine { scene.random.sign() } else { -1.0 };
    let lantern = if side < 0.0 {
        scene.beside(corner, 2.4 * small.powi(3), -0.6)
    } else {
        scene.any_spot(0.78..0.84, 12.8..13.4)
    };
    let is_low = scene.random.chance(0.5);
    let model = stones::lantern(is_low).seen_from(0.15);
    plant(scene, model, lantern, small * if is_low { 1.2 } else { 1.0 }, 1.0);
    if scene.random.chance(0.75) {
        plant(scene, shrubs::camellia(), scene.beside(lantern, -side * 1.5 * small, -0.7), 0.72 * small, 1.0);
    }
    let stones =
        if side < 0.0 { scene.any_spot(0.8..0.88, 12.4..13.2) } else { scene.beside(corner, 2.0 * small, -0.8) };
    group_stones(scene, stones, 0.7 * small);
    for (variant, aside, behind, scale) in [(0, 0.7, 0.7, 1.0), (1, -1.0, 0.9, 0.65)] {
        plant(scene, shrubs::plume_grass(variant), scene.beside(stones, aside * small, behind), scale * small, side);
    }
    if scene.layout.brief.is_festive {
        let foot = scene.foot(scene.spot(-0.72, 16.5));
        scene.put(scene.facing(lantern_line::model(2), foot, 0.8 * small));
    }
}

/// It steps towards the edge and then shrinks, as far as it must to keep off the moon's round and the volcano's snow.
fn frame_with_a_pine(scene: &mut Composer, spot: Vec2) {
    const RETREATS: [(f32, f32); 6] = [(1.0, 0.0), (1.0, -0.7), (0.9, -0.7), (0.8, -0.7), (0.68, -0.7), (0.58, -0.7)];
    let (lens, model) = (scene.lens(), pine::model(Habit::Leaning, 0));
    let height = (scene.between(0.96..1.02) - lens.project(scene.foot(spot)).y) * lens.room().min(1.0).powf(0.6);
    let moon = Heavens::new(&scene.layout.brief.seed, lens.width).moon;
    let summit = scene.layout.summits.first().map(|&summit| lens.project(summit));
    let harm = |shown: Vec2| {
        let is_on_cone = summit.is_some_and(|top| shown.y > top.y - 0.15 && (shown.x - top.x).abs() < 0.17);
        let is_on_round = ((shown - moon) / (ROUND + 0.03)).length() < 1.0;
        let is_on_moon = shown.distance(moon + Vec2::Y * ROUND.y) < 0.05;
        4 * usize::from(is_on_cone) + usize::from(is_on_round) + 80 * usize::from(is_on_moon)
    };
    let needles = scene.layout.sculpt(&model).strokes;
    let retreat = |(step, (share, aside)): (usize, (f32, f32))| {
        // On an upright screen only its boughs reach in.
        let aside = aside - 1.2 * (1.0 - lens.room().min(1.0));
        let (scale, foot) =
            (share * height * spot.y / FOCAL_LENGTH / pine::HEIGHT, scene.foot(scene.beside(spot, aside, 0.0)));
        let tree = Thing::new(model.clone(), foot, scale).stretched(scene.hand);
        let shown = needles
            .iter()
            .step_by(16)
            .map(|needle| lens.project(tree.locate(&lens, needle.ends[0].0.xy().extend(0.0))));
        (110 * step * step + shown.map(harm).sum::<usize>(), tree)
    };
    if let Some((_, tree)) = RETREATS.into_iter().enumerate().map(retreat).min_by_key(|(cost, _)| *cost) {
        scene.put(tree);
    }
}
