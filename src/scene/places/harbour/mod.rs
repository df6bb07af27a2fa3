//! A fishing village on stilts, under peaks that rise straight out of open water.

mod shore;
mod village;

use std::sync::Arc;

use glam::{Vec2, vec2};

use self::village::{Site, Village};
use super::composer::{Composer, Viewpoint};
use super::stage::{Framing, Stage, WINGS};
use crate::scene::hill::Hill;
use crate::scene::land::layout::Brief;
use crate::scene::land::nature::{Birds, MistLie, Nature, Range, Water};
use crate::scene::models::harbour::{boats, pier};

const MIST: MistLie = MistLie {
    mist_density: 0.0007,
    mist_starts: 150.0,
    mist_depth: 2.0,
    mist_rise: 0.014,
    veil: 0.0,
    shafts: 0.15,
    least_visibility: 3600.0,
};
const NATURE: Nature = Nature {
    water: Water::Sea,
    range: Range::SeaCliffs,
    tide: 0.55,
    has_crags: true,
    birds: Birds::Gulls,
    has_fox: false,
    ..Nature::country(MIST)
};
const FRAMING: Framing = Framing { eye: 6.5, horizon_over_crest: 0.31, distance: 68.0 };
/// On the screen.
const HIGHEST_PEAK: f32 = 0.93;

#[derive(Clone, Copy)]
enum Plan {
    /// One long row draws away from the picture's edge.
    Row,
    /// A few cabins are close by, and the rest across the water.
    Cove,
    /// The village has water on both sides, and the lighthouse is near.
    Island,
    /// Two rows face each other, and the lighthouse stands in the gap.
    Sound,
}

pub fn compose(brief: &Brief, hill: &Arc<Hill>) -> Composer {
    let mut scene = Composer::new(brief, hill, |_| Viewpoint {
        eye: FRAMING.eye_for(brief.width),
        horizon_over_crest: FRAMING.horizon_over_crest,
        floor: shore::SEABED,
        nature: NATURE,
    });
    // The sun and the moon stand over the harbour's mouth, and the village lies opposite.
    scene.turn_from_sun();
    let plan = scene.pick(&[Plan::Row, Plan::Cove, Plan::Island, Plan::Sound]);
    // The inner end of the waterfront, where the boats lie.
    let head = match plan {
        Plan::Row => vec2(scene.between(0.0..0.25), scene.between(76.0..92.0)),
        Plan::Cove => vec2(scene.between(0.3..0.42), scene.between(54.0..60.0)),
        Plan::Island => vec2(scene.between(-0.12..0.05), scene.between(70.0..80.0)),
        Plan::Sound => vec2(scene.between(0.22..0.36), scene.between(66.0..78.0)),
    };
    let stage = FRAMING.stage(&scene, 0.0, head.x - 0.03);
    let mut village = Village::new(&mut scene, stage);
    lay_out(&mut village, plan, head);
    moor_boats(&mut village, plan, head);
    village.build();

    scene.apart(|scene| raise_peaks(scene, stage));
    furnish_the_shore(&mut scene);
    scene
}

fn lay_out(village: &mut Village, plan: Plan, head: Site) {
    let has_church = village.scene.random.chance(0.35);
    let (hill, lighthouse) = match plan {
        Plan::Row => {
            let bend = village.site(0.8..0.95, 48.0..56.0);
            village.waterfront(head, bend, WINGS);
            if village.scene.random.chance(0.7) {
                let far = village.site(-0.38..-0.2, 330.0..420.0);
                village.hamlet(far, 3.0);
            }
            (village.site(0.72..0.85, 100.0..110.0), village.site(-0.72..-0.52, 125.0..170.0))
        }
        Plan::Cove => {
            let (bend, far) = (village.site(0.65..0.75, 41.0..45.0), village.site(-0.3..-0.12, 150.0..190.0));
            village.waterfront(head, bend, WINGS);
            let houses = village.scene.between(5.0..7.5);
            village.hamlet(far, houses);
            (village.site(0.8..0.95, 100.0..115.0), village.site(-0.82..-0.68, 190.0..240.0))
        }
        Plan::Island => {
            let end = village.site(0.6..0.75, 64.0..72.0);
            village.waterfront(head, end, end.x);
            village.skerry(vec2(1.25, 330.0), [110.0, 70.0], 45.0);
            village.hamlet(vec2(1.55, 110.0), 5.0);
            (vec2(head.x.midpoint(end.x), 104.0), village.site(-0.76..-0.6, 82.0..98.0))
        }
        Plan::Sound => {
            let bend = village.site(0.85..1.0, 50.0..58.0);
            village.waterfront(head, bend, WINGS);
            let (other, bend) = (village.site(-0.52..-0.42, 100.0..120.0), village.site(-1.1..-1.0, 72.0..84.0));
            village.waterfront(other, bend, -WINGS);
            village.hillside(vec2(-0.95, 135.0), [36.0, 28.0], 7.0, false);
            (village.site(0.82..0.95, 100.0..110.0), village.site(-0.25..-0.08, 200.0..260.0))
        }
    };
    let height = village.scene.between(6.0..11.0);
    village.hillside(hill, [34.0, 26.0], height, has_church);
    village.lighthouse(lighthouse);
    let (rock, headland) = (village.site(-0.95..-0.5, 58.0..66.0), village.site(-1.4..-1.1, 800.0..1100.0));
    if village.scene.random.chance(0.5) {
        village.skerry(rock, [3.2, 2.3], 0.1);
    }
    village.skerry(headland, [300.0, 180.0], 60.0);

    // What only a very wide screen shows.
    if !matches!(plan, Plan::Island) {
        village.hillside(vec2(1.75, 98.0), [36.0, 26.0], 8.0, false);
    }
    if !matches!(plan, Plan::Sound) {
        let far = village.site(-1.75..-1.6, 115.0..150.0);
        village.hamlet(far, 5.0);
    }
}

/// A pier may reach out from the first house. The boats lie before it, each clear of the others.
fn moor_boats(village: &mut Village, plan: Plan, head: Site) {
    if village.scene.random.chance(0.75) {
        let distance = head.y - 2.0;
        village.add(pier::model(), vec2(head.x - Stage::across(0.44 * pier::LENGTH, distance), distance), 1.0);
    }
    let first = village.site(head.x - 0.3..head.x - 0.2, 0.76 * head.y..0.84 * head.y);
    village.add(boats::fishing(0), first, 1.0);
    let second = village.site(first.x - 0.3..first.x - 0.24, 1.25 * head.y..1.45 * head.y);
    // By an island the lighthouse has that berth.
    if village.scene.random.chance(0.45) && !matches!(plan, Plan::Island) {
        village.add(boats::fishing(1), second, 0.9);
    }
    for (variant, aside) in [(0, -0.42..-0.3), (1, 0.3..0.4)] {
        let site = village.site(first.x + aside.start..first.x + aside.end, 38.0..44.0);
        // The second would hide a waterfront that is close by.
        if village.scene.random.chance(if variant == 0 { 0.85 } else { 0.4 }) && (variant == 0 || head.y > 62.0) {
            village.add(boats::rowing(variant), site, 1.0);
        }
    }
}

/// One horn stands behind the village. The others fall away towards the harbour's mouth, and rise again beyond it.
fn raise_peaks(scene: &mut Composer, stage: Stage) {
    let Some(loftiness) = scene.loftiness() else { return };
    let (lens, chief) = (scene.lens(), scene.between(0.05..0.6));
    let rise = (scene.between(0.35..0.46) * loftiness * stage.zoom.sqrt()).min(HIGHEST_PEAK - lens.horizon);
    let (rivalry, spacing) = scene.pick(&[(0.5, 0.42), (0.68, 0.34), (0.85, 0.24)]);
    let add = |scene: &mut Composer, across: f32, rise: f32, distance: f32| {
        let x = lens.width / 2.0 + scene.hand * across * lens.width.min(16.0 / 9.0) / 2.0;
        scene.add_summit(x, rise, distance);
    };
    let distance = scene.between(4800.0..5100.0);
    add(scene, chief, rise, distance);
    for side in [-1.0, 1.0] {
        scene.apart(|scene| {
            let mut across = chief;
            while across.abs() < lens.breadth().max(1.0) + 0.2 {
                across += side * spacing * scene.between(0.8..1.25) / lens.room().min(1.0).sqrt();
                let mouth = (-((across + 0.6) / 0.5).powi(2)).exp();
                let share = scene.between(rivalry..rivalry + 0.2).min(0.95) * (1.0 - 0.55 * mouth);
                let distance = scene.between(5100.0..5800.0) + 1500.0 * mouth;
                add(scene, across, rise * share, distance);
            }
        });
    }
}

/// The nearest hill.
fn furnish_the_shore(scene: &mut Composer) {
    let narrowing = scene.lens().room().min(1.0);
    scene.lit_spruce(scene.spot(-0.8, 14.2), 6.4 * narrowing.sqrt());
    let (has_fence, side) = (scene.random.chance(0.7), scene.random.sign());
    // The lit tree needs its corner.
    let side = if scene.layout.brief.is_festive { 1.0 } else { side };
    if has_fence {
        let end = scene.between(0.5..0.84);
        let through: [Vec2; 3] =
            [(1.1, 11.5), (end.midpoint(1.0), 15.0), (end, 20.0)].map(|(across, z)| scene.spot(side * across, z));
        scene.fence(through);
    }
    scene.tracks_to(scene.spot(0.1, 50.0));
    scene.scrub(-0.5..-0.35);
    scene.scrub(0.7..0.9);
}
