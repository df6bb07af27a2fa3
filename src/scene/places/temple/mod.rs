//! A temple's garden: a still pond with a bridge or a gate in it, a pagoda or a hall beyond, and cedars in the mist.

mod planting;
mod pond;

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};

use self::planting::{Landmark, plant};
use self::pond::{Bank, Pond};
use super::composer::{Composer, Viewpoint};
use super::dwellings::path;
use super::stage::{Framing, Stage, WINGS};
use super::trees::FOREST;
use crate::scene::hill::Hill;
use crate::scene::land::layout::{Brief, Mark, Sightline, Thing, Wood};
use crate::scene::land::nature::{self, MistLie, Nature, Water};
use crate::scene::models::garden::cedar::CEDAR;
use crate::scene::models::garden::pine::{self, Habit};
use crate::scene::models::garden::{bridge, hall, lantern_line, pagoda, stones, torii};

const MIST: MistLie = MistLie {
    mist_density: 0.0068,
    mist_starts: 74.0,
    mist_depth: 9.0,
    mist_rise: 0.02,
    veil: 0.0017,
    shafts: 0.2,
    least_visibility: 5200.0,
};
const NATURE: Nature = Nature {
    water: Water::Pond,
    range: nature::Range::Volcano,
    tide: 0.13,
    has_underwood: true,
    is_mossy: true,
    ..Nature::country(MIST)
};
const FRAMING: Framing = Framing { eye: 5.7, horizon_over_crest: 0.31, distance: 52.0 };

/// Where the chief things may stand: how far across, and then how far away.
struct Plan {
    crossing: Range<f32>,
    pagoda: Option<[Range<f32>; 2]>,
    hall: Option<[Range<f32>; 2]>,
    /// The height of the pagoda's bank.
    knoll: f32,
}

const PLANS: [Plan; 5] = [
    // The pagoda at the water's edge, with the hall beside it.
    Plan {
        crossing: -0.15..-0.06,
        pagoda: Some([0.34..0.41, 66.0..70.0]),
        hall: Some([0.74..0.78, 60.0..64.0]),
        knoll: 0.9,
    },
    // The pagoda closes the picture, and the hall lies across the pond.
    Plan {
        crossing: -0.28..-0.2,
        pagoda: Some([0.62..0.7, 58.0..62.0]),
        hall: Some([0.22..0.28, 68.0..75.0]),
        knoll: 0.8,
    },
    // The hall is near, and the pagoda looks over it from a knoll among the cedars.
    Plan {
        crossing: -0.2..-0.08,
        pagoda: Some([0.26..0.34, 92.0..100.0]),
        hall: Some([0.62..0.7, 48.0..52.0]),
        knoll: 6.0,
    },
    // The pagoda stands alone.
    Plan { crossing: -0.14..0.0, pagoda: Some([0.45..0.58, 60.0..72.0]), hall: None, knoll: 2.2 },
    // So does the hall, close by.
    Plan { crossing: -0.26..-0.16, pagoda: None, hall: Some([0.42..0.54, 40.0..44.0]), knoll: 0.0 },
];

/// What stands in the water.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    Bridge,
    DrumBridge,
    Torii,
    SteppingStones,
}

struct Garden {
    stage: Stage,
    crossing: Crossing,
    /// How far across the crossing is, and the spots of the chief things.
    across: f32,
    middle: Vec2,
    pagoda: Option<Vec2>,
    hall: Option<Vec2>,
    island: Vec2,
}

pub fn compose(brief: &Brief, hill: &Arc<Hill>) -> Composer {
    let mut scene = Composer::new(brief, hill, |_| Viewpoint {
        eye: FRAMING.eye_for(brief.width),
        horizon_over_crest: FRAMING.horizon_over_crest,
        floor: pond::BED,
        nature: NATURE,
    });
    // The pine stands under the moon, and the temple opposite.
    scene.turn_from_sun();
    let plan = &PLANS[scene.random.below(PLANS.len())];
    let crossing = {
        use Crossing::{Bridge, DrumBridge, SteppingStones, Torii};
        scene.pick(&[Bridge, Bridge, Bridge, DrumBridge, DrumBridge, Torii, Torii, SteppingStones])
    };
    let across = scene.between(plan.crossing.clone());
    // An upright screen holds the chief building, and as much of the crossing as it can.
    let chief = plan.pagoda.as_ref().or(plan.hall.as_ref()).map_or(0.0, |[across, away]| across.end * away.start);
    let stage = FRAMING.stage(&scene, 0.0, chief / FRAMING.distance - 0.27);
    let [pagoda, hall] = [&plan.pagoda, &plan.hall]
        .map(|site| site.clone().map(|[across, away]| stage.spot(scene.between(across), scene.between(away))));
    let island = stage.spot(across - scene.between(0.36..0.44), scene.between(63.0..69.0));
    let garden = Garden { stage, crossing, across, middle: stage.spot(across, 44.0), pagoda, hall, island };

    let pond = dig(&mut scene, &garden, plan.knoll);
    scene.apart(|scene| borrow_a_view(scene, &garden));
    let mut landmarks = build(&mut scene, &garden);
    landmarks.push(scene.apart(|scene| cross(scene, &garden)));
    let (habit, height) = (scene.pick(&[Habit::Upright, Habit::Roped]), scene.between(5.0..6.4));
    plant(&mut scene, pine::model(habit, 0), island, height / pine::HEIGHT, 1.15);
    planting::edge_the_pond(&mut scene, stage, &pond, &landmarks);
    plant_cedars(&mut scene, &garden);
    scene.apart(|scene| planting::plant_maples(scene, stage, &pond, &landmarks));
    planting::plant_the_bank(&mut scene);
    scene.tracks_to(stage.spot(across - 0.3, 44.0));
    scene
}

/// A spit reaches out to each end of the crossing, and each building has a bank of its own.
fn dig(scene: &mut Composer, garden: &Garden, knoll: f32) -> Pond {
    let (hand, end, middle) = (scene.hand, 0.55 * bridge::SPAN, garden.middle);
    let mut banks = Vec::new();
    let mut bank = |from: Vec2, [aside, behind]: [f32; 2], radii: [f32; 2], height: f32| {
        let radii = Vec2::from(radii) * scene.between(0.97..1.06);
        banks.push(Bank { centre: from + vec2(hand * aside, behind), radii, height });
    };
    if garden.crossing != Crossing::Torii {
        bank(middle, [-end - 3.6, -0.3], [5.7, 4.3], 0.28);
        bank(middle, [end + 1.4, 0.9], [3.2, 3.5], 0.1);
        bank(middle, [end + 2.9, 13.0], [3.5, 12.0], 0.33);
    }
    bank(middle, [-end - 19.0, 9.0], [14.0, 10.0], 1.8);
    bank(middle, [-68.0, 55.0], [35.0, 40.0], 2.2);
    bank(middle, [-62.0, 14.0], [20.0, 9.0], 1.5);
    bank(middle, [62.0, 56.0], [52.0, 44.0], 3.3);
    bank(middle, [58.0, 12.0], [16.0, 9.0], 1.2);
    bank(garden.island, [0.0, 0.0], [7.7, 4.4], 0.66);
    if let Some(pagoda) = garden.pagoda {
        bank(pagoda, [0.0, 4.4], [11.0 + 1.6 * knoll, 11.0 + 2.5 * knoll], knoll);
    }
    if let Some(hall) = garden.hall {
        bank(hall, [4.4, 7.7], [14.0, 9.0], 0.0);
        bank(hall, [10.0, 24.0], [20.0, 16.0], 1.0);
    }
    let pond = Pond { banks, far_shore: middle.y + 94.0, noise: scene.layout.form.noise };
    let ground = pond.clone();
    scene.layout.form.shaping = Some(Box::new(move |spot, hills| ground.height(spot, hills)));
    pond
}

/// Wooded hills close in from both sides. The gap over the crossing holds a volcano, or more hills.
fn borrow_a_view(scene: &mut Composer, garden: &Garden) {
    let (lens, across) = (scene.lens(), garden.across);
    for (side, distance, steep) in
        [(1.0, 300.0, 1.0), (-1.0, 400.0, 0.6), (1.0, 640.0, 1.5), (-1.0, 950.0, 1.0), (1.0, 1500.0, 1.3)]
    {
        let (across, steepness) = (across + side * scene.between(0.85..1.1), steep * scene.between(0.095..0.125));
        scene.swell(scene.spot(across, distance), [0.33 * distance, 0.16 * distance], steepness * distance);
    }
    let has_volcano = scene.random.chance(0.55);
    if let Some(loftiness) = scene.loftiness().filter(|_| has_volcano) {
        let (across, rise) = (across.max(-0.12) + scene.between(0.0..0.09), scene.between(0.25..0.3));
        let x = lens.screen_x(garden.stage.spot(across, 60.0)).max(0.25 * lens.width).min(0.75 * lens.width);
        scene.add_summit(x, rise * loftiness * garden.stage.zoom.sqrt(), 6800.0);
        return;
    }
    let side = scene.random.sign();
    for (aside, distance, steepness) in
        [(0.3, 800.0, 0.085), (-0.25, 1250.0, 0.125), (0.32, 1900.0, 0.16), (-0.05, 2900.0, 0.19)]
    {
        scene.swell(
            scene.spot(across + side * aside, distance),
            [0.24 * distance, 0.1 * distance],
            steepness * distance,
        );
    }
}

fn afloat(spot: Vec2) -> Vec3 {
    Vec3::new(spot.x, 0.0, spot.y)
}

fn build(scene: &mut Composer, garden: &Garden) -> Vec<Landmark> {
    let lens = scene.lens();
    let (storeys, is_lacquered, tip) = (scene.pick(&[5, 5, 3]), scene.random.chance(0.72), scene.between(0.88..0.97));
    if let Some(spot) = garden.pagoda {
        scene.layout.form.level(spot, 9.0);
        let foot = scene.foot(spot);
        let scale = ((lens.unproject(Vec2::Y * tip, spot.y).y - foot.y) / pagoda::HEIGHT).clamp(0.6, 1.15);
        scene.put(Thing::new(pagoda::model(storeys, is_lacquered), foot, scale).stretched(scene.hand));
        scene.keep_in_sight(foot, vec2(4.0, 24.0) * scale);
        let lantern = scene.foot(scene.beside(spot, 3.7, -7.0));
        scene.put(scene.facing(stones::lantern(true), lantern, 1.2));
    }
    if let Some(spot) = garden.hall {
        scene.put(scene.facing(hall::model(0), afloat(spot), 1.05));
        scene.keep_in_sight(afloat(spot), vec2(6.6, 9.0));
    }
    // What only a very wide screen shows.
    for (variant, across, distance) in [(1, 1.75, 66.0), (2, -1.7, 62.0)] {
        let spot = garden.stage.spot(across, distance);
        scene.put(scene.facing(hall::model(variant), scene.foot(spot) - Vec3::Y * 0.4, 0.8).stretched(across.signum()));
    }
    if let Some(top) = scene.layout.summits.first().map(|&summit| lens.project(summit)) {
        let (low, high) = (vec2(top.x - 0.16, lens.horizon + 0.075), top + Vec2::X * 0.16);
        scene.layout.sightlines.push(Sightline { low, high, distance: 400.0 });
    }
    [garden.pagoda, garden.hall].into_iter().flatten().map(|spot| (spot, 5.5)).collect()
}

fn cross(scene: &mut Composer, garden: &Garden) -> Landmark {
    let (hand, middle, end) = (scene.hand, garden.middle, 0.55 * bridge::SPAN);
    let at = |aside: f32, behind: f32| middle + vec2(hand * aside, behind);
    let is_lacquered = scene.random.chance(0.6);
    match garden.crossing {
        Crossing::Bridge => _ = scene.put(scene.facing(bridge::model(false, is_lacquered), afloat(middle), 1.14)),
        Crossing::DrumBridge => _ = scene.put(scene.facing(bridge::model(true, is_lacquered), afloat(middle), 1.0)),
        Crossing::Torii => _ = scene.put(scene.facing(torii::model(), afloat(middle), 1.1)),
        Crossing::SteppingStones => {
            for (step, spot) in
                path([at(1.6 - end, -1.0), at(0.0, -4.0), at(end - 2.0, 0.0)], 1.7).into_iter().enumerate()
            {
                let (model, scale) = (stones::boulder(step as u16 % 2), scene.between(0.55..0.75));
                let spot = spot + Vec2::Y * if step % 2 == 0 { 1.0 } else { -1.0 };
                scene.put(Thing::new(model, scene.foot(spot) - Vec3::Y * 0.08, scale).stretched(1.15));
            }
        }
    }
    // Tall lanterns mark the way over, and a trodden path leads on to the buildings.
    let posts = if garden.crossing == Crossing::Torii {
        [at(-end - 8.5, 6.0), at(-end - 16.0, 2.0)]
    } else {
        [at(-end - 1.8, -1.3), at(end + 1.9, 0.0)]
    };
    for spot in posts {
        scene.put(scene.facing(stones::lantern(false), scene.foot(spot), 1.15));
    }
    if let Some(goal) = garden.pagoda.or(garden.hall).filter(|_| garden.crossing != Crossing::Torii) {
        let way = [at(end, 0.0), at(end + 3.0, 14.0), goal];
        scene.wear_a_path(way, 1.3);
        let steps = path(way, 0.4).into_iter();
        scene.layout.marks.extend(steps.map(|spot| Mark { spot, radius: 0.55, lift: -0.035, shade: 0.14 }));
    }
    if scene.layout.brief.is_festive {
        for (spot, bays) in [(at(-end - 17.0, 7.0), 4), (garden.island - Vec2::Y * 1.5, 3)] {
            scene.put(scene.facing(lantern_line::model(bays), scene.foot(spot), 1.0));
        }
    }
    (middle, end + 2.0)
}

/// The tallest stand behind the temple, and climb towards the picture's edge.
fn plant_cedars(scene: &mut Composer, garden: &Garden) {
    const TALL_CEDARS: u32 = 54;
    for index in 0..TALL_CEDARS {
        let (across, behind) = (
            0.2 + (WINGS - 0.2) * (index as f32 + scene.between(0.0..1.0)) / TALL_CEDARS as f32,
            scene.between(0.0..1.0),
        );
        let out = ((across - 0.2) / 0.9).min(1.0);
        let height = scene.between(0.6..1.15) * (19.0 + 25.0 * out) * (0.8 + 0.6 * behind);
        scene.tree(CEDAR, garden.stage.spot(across, 86.0 + 105.0 * behind + 27.0 * (1.0 - out)), height);
    }
    // A clump on the other side breaks the level line of the far shore.
    let clump = scene.between(-1.0..-0.5);
    for _ in 0..9 {
        let (spot, height) = (
            garden.stage.spot(clump + scene.random.normal(0.12), scene.between(140.0..190.0)),
            scene.between(20.0..36.0),
        );
        scene.tree(CEDAR, spot, height);
    }
    let cedars = Wood { species: CEDAR, height: 21.0, lowest: 0.3, ..FOREST };
    let gap = scene.glade(garden.across, 130.0, [0.36, 150.0]);
    scene.wood(Wood {
        distances: garden.middle.y + 99.0..380.0,
        tries: 640,
        thickness: 0.08,
        glade: gap,
        ..cedars.clone()
    });
    scene.wood(Wood { distances: 300.0..1000.0, tries: 7000, lowest: 2.0, ..cedars.clone() });
    scene.wood(Wood { distances: 1000.0..3100.0, tries: 14_000, lowest: 30.0, ..cedars });
}
