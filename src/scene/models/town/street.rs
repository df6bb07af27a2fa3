//! Street furniture: lamps, benches, railings and garlands.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, vec2, vec3};

use super::palette::{IRON, STONE, WOOD};
use super::{FURNITURE, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{bays, block, pillow};
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture, Stance};

const LAMP: Kind = Kind { name: "street lamp", footprint: Footprint::of(0.3, 0.09, 1.0), ..FURNITURE };
const BENCH: Kind = Kind { name: "bench", footprint: Footprint::of(0.6, 0.0, 0.9), ..FURNITURE };
const RAILING: Kind = Kind { name: "railing", footprint: Footprint::of(0.3, 0.08, 0.7), ..FURNITURE };
const GARLAND: Kind = Kind { name: "garland", stance: Stance::Free, ..FURNITURE };

pub fn lamp(power: f32) -> Model {
    solid(&LAMP, 0, move |model, _| add_street_lamp(model, power))
}

pub fn bench() -> Model {
    solid(&BENCH, 0, add_bench)
}

/// It runs to a point, which is given from its foot. So does a garland.
pub fn railing(to: Vec3) -> Model {
    solid(&RAILING, 0, move |model, random| add_railing(model, to, random))
}

/// It shows only in the festive season.
pub fn garland(to: Vec3) -> Model {
    solid(&GARLAND, 0, move |model, _| add_garland(model, to))
}

fn add_street_lamp(model: &mut Sculpture, power: f32) {
    let post = [
        [0.15, -0.4],
        [0.14, 0.25],
        [0.095, 0.35],
        [0.085, 0.9],
        [0.11, 0.95],
        [0.055, 1.08],
        [0.038, 2.95],
        [0.07, 3.0],
        [0.03, 3.1],
        [0.03, 3.3],
    ];
    model.limb(&post.map(|[radius, y]| (Vec3::Y * y, radius)), IRON);
    model.beam(vec3(-0.3, 2.85, 0.0), vec3(0.3, 2.85, 0.0), 0.018, IRON);
    for side in [-1.0, 1.0] {
        model.ball(vec3(0.3 * side, 2.85, 0.0), 0.035, IRON);
        model.beam(vec3(0.08 * side, 2.88, 0.0), vec3(0.28 * side, 2.88, 0.0), 0.022, Paint::SNOW);
        model.limb(
            &[[0.0, 3.0], [0.13, 3.08], [0.17, 3.2], [0.12, 3.33]].map(|[x, y]| (vec3(side * x, y, 0.0), 0.016)),
            IRON,
        );
    }
    add_lantern(model, Vec3::Y * 3.6, 1.0);
    model.note_lamp(Vec3::Y * 3.6, power, 4.4);
    model.glow(vec3(0.0, 3.5, -0.3), 4.0, 1.2);
}

/// Four tapering panes round a flame, under a snowy cap.
pub(super) fn add_lantern(model: &mut Sculpture, flame: Vec3, size: f32) {
    for side in 0..4 {
        model.part(flame, side as f32 * FRAC_PI_2 + 0.5, |model| {
            let at = |x: f32, y: f32, out: f32| vec3(x * out, y, -out) * size;
            let pane = [at(-1.0, -0.28, 0.12), at(1.0, -0.28, 0.12), at(1.0, 0.24, 0.22), at(-1.0, 0.24, 0.22)];
            if !model.shows(Vec3::NEG_Z) {
                model.face(&pane, Paint::accent(0.9));
            }
            model.limb(&pane.map(|corner| (corner, 0.017 * size)), IRON);
            model.face(&[at(-1.0, 0.24, 0.27), at(1.0, 0.24, 0.27), at(0.0, 0.46, 0.0)], IRON);
            model.face(&[at(-1.0, 0.29, 0.26), at(1.0, 0.29, 0.26), at(0.0, 0.54, 0.0)], Paint::SNOW);
        });
    }
    model.limb(&[(flame + Vec3::Y * 0.45 * size, 0.04 * size), (flame + Vec3::Y * 0.68 * size, 0.012)], IRON);
    model.beam(flame - Vec3::Y * 0.05 * size, flame + Vec3::Y * 0.04 * size, 0.075 * size, Paint::bulb(1.0));
}

fn add_bench(model: &mut Sculpture, random: &mut Stream) {
    for x in [-0.75, 0.75] {
        model.limb(&[[-0.2, -0.28], [0.42, -0.22], [0.42, 0.2], [0.9, 0.3]].map(|[y, z]| (vec3(x, y, z), 0.025)), IRON);
        model.limb(&[[-0.2, 0.32], [0.42, 0.2]].map(|[y, z]| (vec3(x, y, z), 0.025)), IRON);
        model.limb(
            &[[0.42, -0.22], [0.6, -0.26], [0.66, -0.15], [0.64, 0.24]].map(|[y, z]| (vec3(x, y, z), 0.02)),
            IRON,
        );
    }
    for (y, z, deep) in [(0.44, 0.0, 0.23), (0.68, 0.23, 0.015), (0.84, 0.27, 0.015)] {
        block(
            model,
            vec3(0.0, y, z),
            vec3(0.88, if deep > 0.1 { 0.025 } else { 0.055 }, deep),
            Paint { glow: 0.25, ..Paint::stained(1.5 * WOOD) },
        );
    }
    pillow(model, Vec3::Y * 0.46, vec2(0.9, 0.24), 0.17, random);
    pillow(model, vec3(0.0, 0.88, 0.27), vec2(0.9, 0.07), 0.11, random);
}

/// Iron bars between stone posts.
fn add_railing(model: &mut Sculpture, to: Vec3, random: &mut Stream) {
    for end in [Vec3::ZERO, to] {
        block(model, end + Vec3::Y * 0.25, vec3(0.12, 0.7, 0.12), Paint::coat(0.2 * STONE));
        for course in -2..5 {
            let stone = Paint::coat(vec3(0.3, 0.28, 0.28) * random.between(0.6, 1.2));
            block(model, end + Vec3::Y * (0.19 * course as f32 + 0.09), vec3(0.135, 0.087, 0.135), stone);
        }
        block(model, end + Vec3::Y * 0.97, vec3(0.17, 0.035, 0.17), Paint::coat(0.8 * STONE));
        pillow(model, end + Vec3::Y * 0.99, Vec2::splat(0.19), 0.2, random);
    }
    for (y, radius, paint) in [(0.2, 0.014, IRON), (0.68, 0.016, IRON), (0.705, 0.022, Paint::SNOW)] {
        model.beam(Vec3::Y * y, to + Vec3::Y * y, radius, paint);
    }
    for along in bays(1.0, 0.14 / to.length()) {
        let foot = to * (along + 0.5);
        model.limb(
            &[(-0.3, 0.011), (0.78, 0.011), (0.8, 0.02), (0.88, 0.004)].map(|(y, radius)| (foot + Vec3::Y * y, radius)),
            IRON,
        );
    }
}

/// A string across the street, with a star in the middle if it is long.
fn add_garland(model: &mut Sculpture, to: Vec3) {
    let sag = 0.07 * to.length();
    model.note_wire([Vec3::ZERO, to], sag, Vec3::NEG_Z);
    if to.length() < 14.0 {
        return;
    }
    let star = to / 2.0 - Vec3::Y * (sag + 0.6);
    let outline: [Joint; 11] = std::array::from_fn(|at| {
        let reach = if at % 2 == 0 { 0.58 } else { 0.25 };
        (star + Vec2::from_angle(FRAC_PI_2 + at as f32 * PI / 5.0).extend(0.0) * reach, 0.035)
    });
    model.limb(&outline, Paint::bulb(0.6));
}
