//! Steep tiled roofs, and what stands out of them.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::facade::{Finish, window};
use super::palette::{BEAMS, STONE, STUCCO, TILE};
use crate::geometry::ramp;
use crate::random::Stream;
use crate::scene::models::Presence;
use crate::scene::models::parts::distance::rounded_box;
use crate::scene::models::parts::roofing;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// Its ridge runs along z. Where its snow is deep that thins in places, and the courses of tiles show.
pub struct Roof {
    /// Of its plan.
    pub half: Vec2,
    pub rise: f32,
    /// Its rise over its run.
    pub slope: f32,
    /// Of its snow.
    pub depth: f32,
    pub edge: Paint,
    /// Whether it juts out over its gables, where lights can then hang.
    pub has_verge: bool,
}

pub(super) fn add_roof(
    model: &mut Sculpture,
    &Roof { half, rise, slope, depth, edge, has_verge }: &Roof,
    random: &mut Stream,
) {
    let ridge = rise + 0.12;
    let deck = |x: f32, z: f32| vec3(x, ridge - slope * x.abs(), z);
    for x in [-half.x, half.x] {
        let rim = [deck(0.0, -half.y), deck(x, -half.y), deck(x, half.y), deck(0.0, half.y)];
        model.face(&rim, edge);
        if model.shows(vec3(slope * x.signum(), 1.0, 0.0)) {
            roofing::cover(model, rim, Paint::coat(TILE * (1.0 + 0.25 * slope)), random);
        }
        for (&[from, to], out) in rim.array_windows().zip([Vec3::NEG_Z, Vec3::X * x.signum(), Vec3::Z]) {
            let drop = Vec3::Y * depth * if out.x == 0.0 { 0.95 } else { 0.4 };
            model.face(&[from, to, to - drop, from - drop], edge);
            if depth > 0.3 && has_verge && out.x == 0.0 && model.shows(out) {
                model.note_wire([from, to].map(|end| end - 1.1 * drop + 0.1 * out), 0.0, out);
            }
        }
        for _ in 0..(14.0 * depth * half.y) as usize {
            let (root, length) = (deck(1.02 * x, random.around(half.y)), 0.2 + 0.7 * random.between(0.0, 1.0).powi(4));
            model.limb(&[(root, 0.035), (root - Vec3::Y * length, 0.008)], Paint::frost(0.75));
        }
    }
    let (lumps, length, tile) = (Noise::new(random), slope.hypot(1.0), TILE * random.between(0.6, 1.3));
    let thinning = if depth > 0.3 { random.between(-0.5, 0.35) } else { -9.0 };
    let bareness = move |point: Vec3| {
        let down = point.x.abs() / half.x;
        let patch = lumps.at(vec2(point.x / 3.0 + 7.0, point.z / 2.2)) + 0.3 * lumps.at(point.xz() / 0.55);
        let within = ramp(0.08, 0.3, down) * ramp(1.0, 0.8, down) * ramp(0.2, 1.0, half.y - point.z.abs());
        ramp(0.0, 0.9, patch + thinning) * within
    };
    let reach = vec3(half.x + 0.15, depth / 2.0, half.y + 0.1);
    let distance = move |point: Vec3| {
        let above = (point.y - ridge + slope * (point.x.hypot(0.7 * depth) - 0.45 * depth)) / length;
        let bare = rounded_box(point.with_y(above - 0.45 * depth), reach, 0.46 * depth);
        if bare > 0.3 {
            return 0.85 * bare;
        }
        let swell =
            0.36 * (lumps.at(point.xz() / vec2(1.1, 2.0)) + 0.2 * lumps.at(point.xz() / 0.5)) + 0.45 * bareness(point);
        0.7 * (bare + depth * swell * (0.2 + above / depth).clamp(0.2, 1.0))
    };
    let paint = move |point: Vec3, _| {
        let course = point.x.abs() * length / 0.34;
        let across = point.z / 0.24 + 0.5 * course.floor();
        let shows = bareness(point) * (0.75 + 0.35 * lumps.at(vec2(across.floor(), course.floor()) * 0.77));
        if course.fract() < shows - 0.1 - 0.5 * (across.rem_euclid(1.0) - 0.5).powi(2) {
            Paint::coat(tile).only(Presence::InWinter)
        } else {
            Paint::SNOW
        }
    };
    let spare = vec3(0.2, 0.0, 0.2);
    model.lump(
        (-reach - spare).with_y(deck(half.x, 0.0).y - 0.5),
        (reach + spare).with_y(ridge + 2.5 * depth),
        distance,
        paint,
    );
}

pub(super) fn add_dormer(model: &mut Sculpture, scale: f32, finish: &Finish, random: &mut Stream) {
    let (half, tall, wall) = (0.56 * scale, 1.3 * scale, Paint::coat(0.75 * finish.wall));
    block(model, vec3(0.0, tall / 2.0 - 0.1, 0.8), vec3(half, tall / 2.0 + 0.1, 0.8), wall);
    model.face(&[vec3(-half, tall, 0.0), vec3(half, tall, 0.0), vec3(0.0, tall + 1.1 * half, 0.0)], wall);
    window(model, vec2(0.0, 0.62 * tall), vec2(0.3, 0.37) * scale, &Finish { has_shutters: false, ..*finish }, random);
    model.part(vec3(0.0, tall, 0.75), 0.0, |model| {
        let edge = Paint::stained(BEAMS[0]);
        add_roof(
            model,
            &Roof { half: vec2(half + 0.16, 0.95), rise: 1.1 * half, slope: 1.1, depth: 0.2, edge, has_verge: true },
            random,
        );
    });
}

pub(super) fn add_chimney(model: &mut Sculpture, top: Vec3, random: &mut Stream) {
    let brick = Paint::coat(vec3(0.4, 0.22, 0.17) * random.between(0.6, 1.3));
    for course in 0..14 {
        let centre = top - Vec3::Y * 0.26 * (course as f32 + 0.5);
        block(model, centre, vec3(0.3, 0.13, 0.38), brick.shaded(random.between(0.7, 1.15)));
    }
    block(model, top - Vec3::Y * 0.1, vec3(0.38, 0.08, 0.46), Paint::coat(0.6 * STONE));
    pillow(model, top - Vec3::Y * 0.03, vec2(0.42, 0.5), 0.28, random);
    model.beam(top, top + Vec3::Y * 0.5, 0.11, Paint::coat(0.5 * TILE));
}

/// A gable wall that rises past the roof, in steps or in scrolls.
pub(super) fn add_parapet(
    model: &mut Sculpture,
    half: f32,
    rise: f32,
    is_stepped: bool,
    finish: &Finish,
    random: &mut Stream,
) {
    let steps = if is_stepped { (rise / 0.95).round() } else { 2.0 };
    let (wall, trim) = (Paint::coat(finish.wall), Paint::coat(STUCCO));
    let (neck, tall) = (if is_stepped { 0.45 } else { 0.95 }, rise - if is_stepped { 0.2 } else { 0.7 });
    let edge = |step: f32| vec2(half - (half - neck) * step / steps, tall * step / steps);
    for step in 0..=steps as u32 {
        let (from, to) = (edge(step as f32), edge(step as f32 + 1.0));
        let is_top = step == steps as u32;
        let top = from.y + if is_stepped { tall / steps + 0.35 } else { 0.75 };
        block(model, vec3(0.0, (from.y + top) / 2.0, 0.27), vec3(from.x, (top - from.y) / 2.0, 0.25), wall);
        if is_stepped {
            for side in [-1.0, 1.0] {
                let inner = if is_top { -0.2 } else { to.x };
                let (middle, reach) = (vec3(side * from.x.midpoint(inner), top, 0.25), (from.x - inner) / 2.0 + 0.07);
                block(model, middle, vec3(reach, 0.05, 0.33), trim);
                pillow(model, middle + Vec3::Y * 0.03, vec2(reach + 0.04, 0.38), 0.28, random);
            }
            continue;
        }
        block(model, vec3(0.0, from.y + 0.05, 0.22), vec3(from.x + 0.1, 0.06, 0.3), trim);
        for side in [-1.0, 1.0] {
            let curve: [Vec3; 13] = std::array::from_fn(|at| {
                let along = at as f32 / 12.0;
                let point = match is_top {
                    true => vec2(0.0, top) + Vec2::from_angle(along * FRAC_PI_2) * from.x,
                    false => {
                        vec2(from.x, top).lerp(to + Vec2::Y * 0.75, along) + vec2(0.26, 0.1) * (2.0 * PI * along).sin()
                    }
                };
                vec3(side * point.x, point.y, 0.02)
            });
            for &[a, b] in curve.array_windows() {
                model.face(&[a, b, b.with_x(0.0), a.with_x(0.0)], wall);
                model.face(&[a, b, b.with_z(0.5), a.with_z(0.5)], Paint::SNOW);
            }
            model.limb(&curve.map(|point| (point, 0.1)), trim);
            model.limb(&curve.map(|point| (point + vec3(0.0, 0.17, 0.1), 0.13)), Paint::SNOW);
            let finial = if is_top { curve[12] } else { curve[0] + Vec3::X * side * 0.05 };
            model.limb(&[(finial, 0.13), (finial + Vec3::Y * 0.95, 0.03)], trim);
        }
    }
}
