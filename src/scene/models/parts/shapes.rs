//! Boxes, flat figures on a wall, and the snow on a level top. A wall lies in the plane z = 0, and faces -z.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2};

use super::distance::rounded_box;
use crate::random::Stream;
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

pub fn block(model: &mut Sculpture, centre: Vec3, half: Vec3, paint: Paint) {
    for side in 0..4 {
        let half = if side % 2 == 0 { half } else { half.zyx() };
        model.part(centre, side as f32 * FRAC_PI_2, |model| model.panel(Vec3::NEG_Z * half.z, half.xy(), paint));
    }
    let top = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    model.face(&top.map(|(x, z)| centre + half * Vec3::new(x, 1.0, z)), paint);
}

/// Snow on a level rectangle.
pub fn pillow(model: &mut Sculpture, base: Vec3, half: Vec2, depth: f32, random: &mut Stream) {
    let (lumps, reach) = (Noise::new(random), Vec3::new(half.x, depth / 2.0, half.y));
    let centre = base + Vec3::Y * depth / 2.0;
    let distance = move |point: Vec3| {
        let bare = rounded_box(point - centre, reach, 0.48 * depth);
        if bare > depth { bare } else { 0.8 * (bare + 0.2 * depth * lumps.at(point.xz() / 0.9)) }
    };
    model.lump(centre - reach - 0.3 * depth, centre + reach + 0.3 * depth, distance, |_, _| Paint::SNOW);
}

/// Builds each wall of a box that is seen, with the wall's number, from 0 in front, and its span.
pub fn round_walls(model: &mut Sculpture, centre: Vec3, half: Vec2, mut build: impl FnMut(&mut Sculpture, u32, f32)) {
    for side in 0..4 {
        let half = if side % 2 == 0 { half } else { half.yx() };
        model.part(centre, side as f32 * FRAC_PI_2, |model| {
            model.part(Vec3::NEG_Z * half.y, 0.0, |model| {
                if model.shows(Vec3::NEG_Z) {
                    build(model, side, 2.0 * half.x);
                }
            });
        });
    }
}

/// The middles of equal bays, about `width` wide.
pub fn bays(span: f32, width: f32) -> impl Iterator<Item = f32> {
    let count = (span / width).round().max(1.0);
    (0..count as u32).map(move |bay| span * ((bay as f32 + 0.5) / count - 0.5))
}

pub fn rect(model: &mut Sculpture, low: Vec2, high: Vec2, z: f32, paint: Paint) {
    model.panel(low.midpoint(high).extend(z), (high - low) / 2.0, paint);
}

pub fn plank(model: &mut Sculpture, from: Vec2, to: Vec2, width: f32, z: f32, paint: Paint) {
    let aside = (to - from).normalize_or_zero().perp() * width / 2.0;
    model.face(&[from - aside, to - aside, to + aside, from + aside].map(|corner| corner.extend(z)), paint);
}

pub fn disc(model: &mut Sculpture, centre: Vec3, radius: f32, paint: Paint) {
    let rim: [Vec3; 24] =
        std::array::from_fn(|at| centre + Vec2::from_angle(at as f32 * PI / 12.0).extend(0.0) * radius);
    model.face(&rim, paint);
}

/// An opening with straight sides and a round head, as a flat figure.
#[derive(Clone, Copy)]
pub struct Arch {
    /// The middle of its sill.
    pub foot: Vec3,
    pub half_width: f32,
    /// The height at which its head starts to curve, and how far that rises from there.
    pub spring: f32,
    pub crown: f32,
}

pub fn arch(model: &mut Sculpture, Arch { foot, half_width, spring, crown }: Arch, paint: Paint) {
    const PIECES: u32 = 10;
    let head = (0..=PIECES).map(|piece| Vec2::from_angle(piece as f32 * PI / PIECES as f32) * vec2(half_width, crown));
    let sill = [-half_width, half_width].map(|aside| foot + Vec3::X * aside);
    let outline: Vec<Vec3> = sill.into_iter().chain(head.map(|at| foot.with_y(spring) + at.extend(0.0))).collect();
    model.face(&outline, paint);
}
