//! Things knocked together from poles: a fence's posts and rails, a lantern and a jetty. In metres.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::random::Stream;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture, Stance};

const POST: Kind = Kind {
    name: "post",
    radius: 0.1,
    footprint: Footprint::of(0.16, -0.04, 0.5),
    catches_snow: true,
    has_fittings: false,
    ..Kind::BUILT
};
const RAIL: Kind =
    Kind { name: "rail", translucency: 0.5, stance: Stance::Free, footprint: None, is_round: false, ..POST };
const LANTERN: Kind = Kind { name: "lantern", ..POST };
const JETTY: Kind = Kind { name: "jetty", stance: Stance::Free, ..Kind::BUILT };

pub const RAIL_LENGTH: f32 = 1.9;
pub const LANTERN_FLAME: Vec3 = Vec3::new(0.66, 2.5, 0.0);
const IRON: Paint = Paint::wood(0.15);

pub fn post(variant: u16) -> Model {
    Model::new(&POST, variant, |random, _| sculpt_post(random))
}

/// It runs from the origin to the right.
pub fn rail(variant: u16) -> Model {
    Model::new(&RAIL, variant, |random, _| sculpt_rail(random))
}

/// A tall post, with a lantern that hangs from its arm.
pub fn lantern() -> Model {
    Model::new(&LANTERN, 0, |random, _| sculpt_lantern(random))
}

/// A snowy deck on piles. It runs from the origin to the left.
pub fn jetty() -> Model {
    Model::new(&JETTY, 0, |random, view| sculpt_jetty(random, view.pitch))
}

fn sculpt_post(random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.03, 0.025);
    let top = Vec3::new(random.normal(0.05), 0.94, 0.0);
    add_pole(&mut model, top, 0.055, random);
    model
}

fn sculpt_rail(random: &mut Stream) -> Sculpture {
    const PIECES: usize = 24;
    let mut model = Sculpture::new(0.04, 0.03);
    let (bow, phase) = (random.normal(0.015), random.around(PI));
    let along = |piece: usize| piece as f32 / PIECES as f32;
    let axis = |along: f32| Vec3::new(along * RAIL_LENGTH, bow * (along * PI).sin(), 0.0);
    let pole: Vec<Joint> = (0..=PIECES).map(|piece| (axis(along(piece)), 0.04 + random.normal(0.002))).collect();
    model.limb(&pole, Paint::wood(0.9));
    let heap = |piece: usize| {
        let along = along(piece);
        let lumps = 0.008 * (11.0 * along + phase).sin() + 0.004 * (29.0 * along).sin();
        let radius = (0.04 + lumps) * (4.0 * (along * PI).sin()).clamp(0.2, 1.0);
        (axis(along) + Vec3::new(0.0, 0.018 + 0.8 * radius, -0.01), radius)
    };
    model.limb_facing(&(0..=PIECES).map(heap).collect::<Vec<_>>(), Paint::SNOW, 0.6 * Vec3::Y);
    model
}

fn sculpt_lantern(random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.1, 0.025);
    add_pole(&mut model, Vec3::Y * 3.1, 0.06, random);
    let at = |x: f32, y: f32| Vec3::new(x, y, 0.0);
    model.beam(at(-0.13, 2.97), at(0.83, 2.97), 0.035, Paint::wood(0.6));
    model.beam(at(0.0, 2.54), at(0.4, 2.97), 0.026, Paint::wood(0.6));
    let heap = [(-0.13, 0.03), (0.33, 0.046), (0.6, 0.036), (0.81, 0.033)];
    model.limb(&heap.map(|(x, radius)| (Vec3::new(x, 2.99 + radius, -0.013), radius)), Paint::SNOW);
    model.part(LANTERN_FLAME, 0.0, |model| {
        model.beam(at(0.0, 0.47), at(0.0, 0.2), 0.007, IRON);
        let glass = [at(-0.08, -0.14), at(0.08, -0.14), at(0.12, 0.14), at(-0.12, 0.14)];
        model.face(&glass, Paint::accent(1.0));
        model.limb(&[(at(0.0, -0.05), 0.05), (at(0.0, 0.04), 0.03)], Paint::accent(4.0));
        model.limb(&[0, 1, 2, 3, 0].map(|corner| (glass[corner], 0.011)), IRON);
        model.beam(Vec3::new(0.035, -0.14, -0.07), Vec3::new(0.05, 0.14, -0.07), 0.005, IRON);
        model.face(&[at(-0.16, 0.14), at(0.16, 0.14), at(0.0, 0.27)], IRON);
        let cap = [(-0.12, 0.19, 0.02), (0.0, 0.24, 0.05), (0.12, 0.19, 0.02)];
        model.limb(&cap.map(|(x, y, radius)| (Vec3::new(x, y, -0.03), radius)), Paint::SNOW);
    });
    model
}

fn sculpt_jetty(random: &mut Stream, pitch: f32) -> Sculpture {
    const DECK: f32 = 0.6;
    let mut model = Sculpture::new(0.5, 0.25).turned(random.between(-0.3, -0.1), pitch);
    let size = Vec2::new(random.between(6.0, 9.0), 1.6);
    for side in [-0.5, 0.5] {
        let edge = |x: f32, y: f32| Vec3::new(-x * size.x, y, side * size.y);
        model.beam(edge(0.0, DECK - 0.1), edge(1.0, DECK - 0.1), 0.1, Paint::wood(0.6));
        for pile in [0.25, 0.5, 0.75, 1.0] {
            let top = DECK + random.between(0.4, 0.7);
            model.beam(edge(pile, -0.3), edge(pile, top), 0.1, Paint::wood(0.6));
            model.ball(edge(pile, top + 0.08), 0.13, Paint::SNOW);
        }
    }
    model.in_autumn(random, move |model, random| {
        for plank in 0..(size.x / 0.24) as u32 {
            let end = |side: f32| Vec3::new(-0.24 * plank as f32, DECK, side * size.y);
            let paint = Paint::pale(0.05, random.between(0.6, 1.3)).in_order(random.between(0.0, 0.4));
            model.limb_facing(&[(end(-0.55), 0.1), (end(0.55), 0.1)], paint, Vec3::Y);
        }
    });
    for row in -4..=4 {
        let start = Vec3::new(0.0, DECK + 0.08, row as f32 / 10.0 * size.y);
        model.limb_facing(&[(start, 0.14), (start - Vec3::X * size.x, 0.14)], Paint::SNOW, Vec3::Y);
    }
    model
}

/// A split, weathered pole in a cap of snow, with more snow blown against one side.
fn add_pole(model: &mut Sculpture, top: Vec3, radius: f32, random: &mut Stream) {
    const SPLINTERS: usize = 16;
    let foot = Vec3::NEG_Y * 0.4;
    for splinter in 0..SPLINTERS {
        let turn = splinter as f32 / SPLINTERS as f32 * TAU;
        let out = Vec3::new(turn.cos(), 0.0, turn.sin()) * 0.8 * radius;
        let joints = [(foot + out, 0.35 * radius), (top + out + Vec3::Y * random.normal(0.01), 0.3 * radius)];
        model.limb_facing(&joints, Paint::wood(random.between(0.4, 1.2)), out / radius);
    }
    for _ in 0..24 {
        model.ball(top + Vec3::Y * 0.03 + random.vector(0.4 * radius), 0.9 * radius, Paint::SNOW);
    }
    for _ in 0..(top.y * 120.0) as usize {
        let blown = foot.lerp(top, random.between(0.0, 1.0)) - radius * Vec3::new(random.between(0.6, 1.0), 0.0, 0.65);
        model.beam(blown, blown + Vec3::Y * 0.02, radius * random.between(0.05, 0.2), Paint::SNOW);
    }
}
