//! An old town, seen from its rampart: a square, a street or a canal before a gate tower, and roofs that climb behind.

mod furniture;
mod rows;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};

use self::rows::{CUSTOMS, Custom, Front, line_with_houses};
use super::composer::{Composer, Viewpoint};
use super::dwellings::path;
use super::stage::{Framing, Stage, WINGS};
use super::trees::FOREST;
use crate::geometry::ramp;
use crate::scene::hill::Hill;
use crate::scene::land::form::Swell;
use crate::scene::land::layout::{Brief, Wood};
use crate::scene::land::lens::FOCAL_LENGTH;
use crate::scene::land::nature::{MistLie, Nature, Water};
use crate::scene::models::town::{gate_tower, quay, street};

const MIST: MistLie = MistLie {
    mist_density: 0.006,
    mist_starts: 80.0,
    mist_depth: 34.0,
    mist_rise: 0.05,
    veil: 0.0,
    shafts: 0.12,
    least_visibility: 1500.0,
};
const NATURE: Nature =
    Nature { is_trodden: true, lamp_halo: vec3(0.3, 0.24, 0.2), has_fox: false, ..Nature::country(MIST) };
/// The height of the streets, and of a canal's bed.
const STREETS: f32 = quay::HEIGHT;
const CANAL_BED: f32 = -2.0;
/// The top of the tower, on the screen.
const TOWER_TOP: f32 = 0.94;
/// From the middle of the tower's front to the first house beside it, and from a canal's houses to the water.
const GATE_HALF: f32 = 3.6;
const QUAY_WIDTH: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Square,
    Street,
    Canal,
}

/// Each as often as it is met. Squares differ most from one another.
const PLANS: [Plan; 7] =
    [Plan::Canal, Plan::Canal, Plan::Street, Plan::Street, Plan::Square, Plan::Square, Plan::Square];

/// What the rules of every plan start from.
#[derive(Clone, Copy)]
struct Town {
    stage: Stage,
    custom: Custom,
    /// How far across the gate is, and its spot.
    across: f32,
    gate: Vec2,
}

pub fn compose(brief: &Brief, hill: &Arc<Hill>) -> Composer {
    let choice = &mut brief.seed.stream("town plan", 0);
    let plan = PLANS[choice.below(PLANS.len())];
    let (framing, ground, distance) = match plan {
        Plan::Square => {
            (Framing { eye: 5.6, horizon_over_crest: 0.255, distance: 52.0 }, STREETS, choice.between(64.0, 84.0))
        }
        Plan::Street => {
            (Framing { eye: 5.4, horizon_over_crest: 0.245, distance: 45.0 }, STREETS, choice.between(86.0, 100.0))
        }
        Plan::Canal => (Framing { eye: 6.4, horizon_over_crest: 0.3, distance: 55.0 }, 0.0, choice.between(62.0, 70.0)),
    };
    let mut scene = Composer::new(brief, hill, |_| Viewpoint {
        eye: ground + framing.eye_for(brief.width),
        horizon_over_crest: framing.horizon_over_crest,
        floor: if plan == Plan::Canal { CANAL_BED } else { STREETS },
        nature: if plan == Plan::Canal { Nature { water: Water::Pond, ..NATURE } } else { NATURE },
    });
    // The tower and the upper town stand clear of the moon.
    scene.turn_from_sun();
    // An upright screen steps aside to its middle. From there it could not see down a street, so that runs straight ahead.
    let is_street = plan == Plan::Street;
    let across = scene.between(0.0..0.36) * if is_street { ramp(0.6, 0.72, scene.lens().breadth()) } else { 1.0 };
    let middle = if is_street { 0.0 } else { (across - 0.1) * distance / framing.distance };
    let stage = framing.stage(&scene, ground, middle);
    let town = Town { stage, custom: scene.pick(&CUSTOMS), across, gate: stage.spot(across, distance) };

    let summit = raise_the_hill(&mut scene, town);
    // How much nearer a canal's bank comes for each metre to either side of the gate.
    let slants = [0; 2].map(|_| scene.between(0.04..0.3));
    let bank = (plan == Plan::Canal).then(|| bank_of(town.gate, slants));
    let gate = town.gate;
    // It comes at a slant, so that its arches show.
    let way = vec2(scene.hand * scene.random.sign() * 0.78, -0.62);
    let bridge =
        bank.map(|bank| [0.0, quay::BRIDGE_LENGTH].map(|along| vec2(gate.x, bank(gate.x) + 1.5) + way * along));
    scene.layout.form.shaping = Some(Box::new(move |spot, hills| {
        let inland = bank.map_or(1.0, |bank| ramp(0.4, 0.8, (spot.y - bank(spot.x)) / quay::DEPTH));
        let inland = bridge.map_or(inland, |[_, end]| inland.max(landing(spot, end, way)));
        CANAL_BED + inland * (STREETS - CANAL_BED) + hills * ramp(gate.y + 10.0, gate.y + 50.0, spot.y)
    }));

    let top = scene.lens().horizon + (TOWER_TOP - scene.lens().horizon) * stage.zoom.powf(0.3);
    let tall = (scene.lens().unproject(Vec2::Y * top, gate.y + 4.0).y - STREETS).min(41.0);
    let yaw = (gate.x / gate.y).atan() + scene.random.sign() * scene.between(0.16..0.26);
    furniture::stand(&mut scene, gate_tower::model(tall), gate, yaw);
    scene.keep_in_sight(scene.foot(gate), vec2(4.0, tall));

    scene.apart(|scene| match bank {
        Some(bank) => canal(scene, town, bank, bridge),
        None if plan == Plan::Street => street(scene, town),
        None => square(scene, town),
    });
    rows::build_upper_town(&mut scene, stage, gate, summit, top - 0.06);
    furniture::furnish_the_rampart(&mut scene);
    scene.tracks_to(gate);
    scene.wood(Wood { distances: summit.y + 30.0..1200.0, tries: 16_000, height: 18.0, thickness: 1.0, ..FOREST });
    scene
}

/// Gives the spot of its summit.
fn raise_the_hill(scene: &mut Composer, Town { stage, across, .. }: Town) -> Vec2 {
    let summit = stage.spot(across + scene.between(0.25..0.4), scene.between(215.0..230.0));
    let height = scene.between(0.2..0.3) * stage.zoom.sqrt() * summit.y / FOCAL_LENGTH + scene.lens().eye;
    scene.layout.form.swells.push(Swell { centre: summit, radii: vec2(115.0, 78.0), height });
    scene.swell(scene.spot(-0.9, 900.0), [420.0, 220.0], 150.0);
    if scene.random.chance(0.7) {
        scene.apart(|scene| scene.mountains(-0.3..-0.1, 0.36..0.42));
    }
    summit
}

/// Spots from `start` out to one side, as far as the widest screen shows.
fn wing(scene: &Composer, stage: Stage, start: Vec2, side: f32) -> Vec<Vec2> {
    let end = stage.spot(side * WINGS, 48.0).with_y(start.y + 5.0);
    path([start, start.midpoint(end) + Vec2::X * scene.hand * side, end], 0.1)
}

/// Two rows close in on the tower. One is long and leads in, and the other is short and faces the eye more.
fn square(scene: &mut Composer, Town { stage, custom, across, gate }: Town) {
    let long_side = scene.pick(&[1.0, 1.0, -1.0]);
    let rows = [-1.0, 1.0].map(|side| {
        let near = if side == long_side { scene.between(29.0..32.0) } else { scene.between(38.0..44.0) };
        let ends = [gate + vec2(scene.hand * side * GATE_HALF, 1.5), stage.spot(side * 1.08, near)];
        let bulge = (ends[1] - ends[0]).perp().normalize() * scene.hand * side * scene.between(0.5..3.5);
        let line =
            [path([ends[0], ends[0].midpoint(ends[1]) + bulge, ends[1]], 0.1), wing(scene, stage, ends[1], side)];
        line_with_houses(scene, custom, &line.concat(), side)
    });
    let at = |aside: f32, distance: f32| stage.spot(across + aside, distance);
    scene.apart(|scene| furniture::tread(scene, [at(0.1, 24.0), at(0.07, 46.0), gate + Vec2::Y * 10.0], &rows));

    let (has_fountain, has_lime, height) =
        (scene.random.chance(0.75), scene.random.chance(0.6), scene.between(10.5..12.0));
    if scene.layout.brief.is_festive {
        scene.lit_spruce(at(-0.4, 41.0), 13.5);
        furniture::market(scene, &[at(-0.68, 35.0), at(-0.26, 34.0), at(-0.16, 48.0)], -0.45);
        furniture::market(scene, &[at(0.42, 35.0), at(0.3, 42.0), at(0.2, 52.0)], 0.45);
        return furniture::garlands(scene, &rows, 2);
    }
    if has_fountain {
        furniture::fountain_with_bench(scene, at(-0.35, 38.0));
    }
    if has_lime || !has_fountain {
        let spot = if has_fountain { at(0.28, 46.0) } else { at(-0.33, 42.0) };
        furniture::lime(scene, spot, height);
        furniture::stand(scene, street::lamp(60.0), scene.beside(spot, -3.0, -5.6), 0.0);
    }
}

/// A long street opens in a row of houses, and bends away to the tower.
fn street(scene: &mut Composer, Town { stage, custom, across, gate }: Town) {
    let (mouth, bend) = (across + scene.between(-0.2..0.0), scene.between(-2.0..2.0));
    let rows: [Vec<Front>; 2] = [-1.0, 1.0].map(|side| {
        let (outward, corner) = (
            Vec2::X * scene.hand * side,
            stage.spot(mouth + side * scene.between(0.42..0.5), scene.between(33.0..39.0)),
        );
        let start = gate + outward * (GATE_HALF + 1.0) + Vec2::Y;
        let fronts =
            line_with_houses(scene, custom, &path([start, start.midpoint(corner) + Vec2::X * bend, corner], 0.1), side);
        // The last house shows its side, and the row goes on from the back of that.
        let last = fronts.last().map_or(corner, |front| front.spot);
        line_with_houses(scene, custom, &wing(scene, stage, last + outward * 8.0 + Vec2::Y * 1.5, side), side);
        fronts
    });
    let middle = stage.spot(mouth, 36.0).midpoint(gate) + Vec2::X * bend;
    scene.apart(|scene| furniture::tread(scene, [stage.spot(mouth, 24.0), middle, gate + Vec2::Y * 10.0], &rows));
    if scene.layout.brief.is_festive {
        let at = |aside: f32, distance: f32| stage.spot(mouth + aside, distance);
        scene.lit_spruce(at(-0.17, 37.0), 9.5);
        furniture::market(scene, &[at(-0.75, 30.0), at(-0.5, 30.5)], -0.3);
        furniture::market(scene, &[at(0.48, 30.0), at(0.24, 36.0), at(0.2, 45.0)], 0.45);
        furniture::garlands(scene, &rows, 4);
    }
}

/// The distance of a canal's far bank, for each x.
fn bank_of(gate: Vec2, [left, right]: [f32; 2]) -> impl Fn(f32) -> f32 + Copy {
    const STRAIGHT_FROM: f32 = 40.0;
    move |x| gate.y - QUAY_WIDTH - (x - gate.x).abs().min(STRAIGHT_FROM) * if x < gate.x { left } else { right }
}

/// From 0 to 1: the spit of land that reaches out from the rampart to meet a bridge which ends at `end`.
fn landing(spot: Vec2, end: Vec2, way: Vec2) -> f32 {
    let (start, onward) = (end + 2.0 * way, vec2(0.45 * way.x, -1.0).normalize());
    let along = (spot - start).dot(onward).max(0.0);
    ramp(5.5, 2.6, spot.distance(start + onward * along) - 0.1 * along)
}

/// One long row along the water, and a bridge that leads to the gate.
fn canal(
    scene: &mut Composer,
    Town { stage, custom, gate, .. }: Town,
    bank: impl Fn(f32) -> f32,
    bridge: Option<[Vec2; 2]>,
) {
    const WALL: f32 = 10.0;
    let hand = scene.hand;
    let on_bank = |aside: f32, inland: f32| vec2(gate.x + hand * aside, bank(gate.x + hand * aside) + inland);
    let afloat = |spot: Vec2| Vec3::new(spot.x, 0.0, spot.y);
    for side in [-1.0, 1.0] {
        let length = (stage.spot(side * WINGS, 60.0).x - gate.x).abs();
        let line: Vec<Vec2> = (0..(10.0 * length) as u32)
            .map(|step| on_bank(side * (GATE_HALF + 0.1 * step as f32), QUAY_WIDTH))
            .collect();
        scene.apart(|scene| line_with_houses(scene, custom, &line, side));
        for piece in 0..(length / WALL) as u16 {
            let [from, to] = [piece, piece + 1].map(|end| on_bank(side * WALL * f32::from(end), 0.0));
            let yaw = -((to.y - from.y) / (to.x - from.x)).atan();
            scene.put(scene.solid(quay::wall(piece, from.distance(to)), afloat(from.midpoint(to)), yaw, 1.0));
        }
    }
    let way = bridge.map_or(Vec2::X, |[start, end]| end - start);
    if let Some([start, end]) = bridge {
        scene.put(scene.solid(quay::bridge(), afloat(start.midpoint(end)), -(way.y / way.x).atan(), 1.0));
    }
    let (tree, height) = (on_bank(-hand * way.x.signum() * scene.between(13.0..22.0), 4.0), scene.between(10.0..12.0));
    if scene.layout.brief.is_festive {
        scene.lit_spruce(tree, 13.0);
        for side in [-1.0, 1.0] {
            furniture::market(scene, &[7.0, 12.0, 26.0, 31.0].map(|aside| on_bank(side * aside, 3.4)), 0.0);
        }
    } else if scene.random.chance(0.6) {
        furniture::lime(scene, tree, height);
    }
}
