//! Spires, domes and whatever else can be turned from a profile.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::palette::{COPPER, GOLD, IRON};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{Arch, arch};
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

#[derive(Clone, Copy)]
pub enum Section {
    Square,
    Octagon,
    Round,
}

pub struct Cladding {
    pub section: Section,
    pub coat: Vec3,
    /// From 0, where snow lies only on the level, to 1.
    pub load: f32,
}

/// `profile` has radii and heights, from the bottom up.
pub(super) fn add_spire(
    model: &mut Sculpture,
    base: Vec3,
    profile: &[[f32; 2]],
    Cladding { section, coat, load }: Cladding,
    random: &mut Stream,
) {
    let outline: Vec<Vec2> = [Vec2::ZERO].into_iter().chain(profile.iter().map(|&at| at.into())).collect();
    let most = outline.iter().fold(Vec2::ZERO, |most, &at| most.max(at));
    let outline: Vec<Vec2> = outline.into_iter().chain([Vec2::Y * most.y]).collect();
    let distance = move |point: Vec3| {
        let flat = (point - base).xz().abs();
        let out = match section {
            Section::Square => flat.max_element(),
            Section::Octagon => flat.max_element().max(flat.element_sum() * 0.707),
            Section::Round => flat.length(),
        };
        let at = vec2(out, point.y - base.y);
        let (mut nearest, mut is_inside) = (f32::MAX, false);
        for &[from, to] in outline.array_windows() {
            let (run, offset) = (to - from, at - from);
            nearest = nearest.min(
                (offset - run * (offset.dot(run) / run.length_squared().max(1e-9)).clamp(0.0, 1.0)).length_squared(),
            );
            is_inside ^= (from.y > at.y) != (to.y > at.y) && offset.x < run.x * offset.y / run.y;
        }
        nearest.sqrt() * if is_inside { -1.0 } else { 1.0 }
    };
    let drift = Noise::new(random);
    let paint = move |point: Vec3, normal: Vec3| {
        let on = vec2(point.x + 0.7 * point.z, point.y);
        let lying = normal.y + 0.16 * drift.at(on / vec2(0.9, 1.8)) + 0.06 * drift.at(on / 0.25) + 0.08 * normal.x;
        let course = (point.y / 0.36).rem_euclid(1.0);
        let is_snowy = normal.y > 0.08 && lying + 0.26 * (0.5 - course) > 0.85 - 0.6 * load;
        Paint::coat(coat).in_order(course).under_snow_if(is_snowy)
    };
    model.lump(
        base - vec3(most.x + 0.05, 0.05, most.x + 0.05),
        base + vec3(most.x, most.y, most.x) + 0.05,
        distance,
        paint,
    );
}

pub(super) fn add_finial(model: &mut Sculpture, base: Vec3, size: f32) {
    model.beam(base, base + Vec3::Y * 2.2 * size, 0.045, IRON);
    model.ball(base + Vec3::Y * 0.6 * size, 0.24 * size, Paint::lit(GOLD, 0.35));
    model.face(
        &[[0.0, 1.5], [0.9, 1.45], [0.6, 1.7], [0.9, 1.95], [0.0, 1.9]].map(|[x, y]| base + vec3(x, y, 0.0) * size),
        Paint::lit(GOLD, 0.2),
    );
}

/// An open belfry with a light in it, under an onion.
pub(super) fn add_cupola(model: &mut Sculpture, base: Vec3, size: f32, random: &mut Stream) {
    for side in 0..8 {
        model.part(base, side as f32 * PI / 4.0, |model| {
            model.panel(vec3(0.0, 1.0, -1.0) * size, vec2(0.42, 1.2) * size, Paint::coat(0.6 * COPPER));
            arch(
                model,
                Arch {
                    foot: vec3(0.0, 0.45 * size, -1.02 * size),
                    half_width: 0.24 * size,
                    spring: 1.5 * size,
                    crown: 0.26 * size,
                },
                Paint::accent(0.6),
            );
        });
    }
    let onion = [[1.35, 0.0], [0.9, 0.3], [1.2, 0.7], [1.3, 1.15], [1.1, 1.65], [0.55, 2.15], [0.2, 2.8], [0.04, 4.2]];
    add_spire(
        model,
        base + Vec3::Y * 2.15 * size,
        &onion.map(|at| at.map(|length| length * size)),
        Cladding { section: Section::Round, coat: COPPER, load: 0.75 },
        random,
    );
    add_finial(model, base + Vec3::Y * 6.0 * size, 0.9);
}
