//! An arched bridge of lacquered timber. The water is at height 0.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::BUILDING;
use super::joinery::{BRONZE, GILT, TILE, VERMILION};
use crate::random::Stream;
use crate::scene::models::parts::shapes::block;
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};
use crate::scene::noise::Noise;

const KIND: Kind = Kind { name: "arched bridge", stance: Stance::Free, footprint: None, ..BUILDING };

pub const SPAN: f32 = 13.0;
/// The albedo of bare timber.
const WEATHERED: Vec3 = Vec3::new(0.36, 0.2, 0.1);

/// A drum bridge is humped much higher.
pub fn model(is_drum: bool, is_lacquered: bool) -> Model {
    let coat = if is_lacquered { VERMILION } else { WEATHERED };
    Model::new(&KIND, 0, move |random, view| bridge(is_drum, coat, random, view.pitch))
}

fn bridge(is_drum: bool, coat: Vec3, random: &mut Stream, pitch: f32) -> Sculpture {
    const PIECES: i32 = 48;
    const HALF: Vec2 = Vec2::new(SPAN / 2.0, 1.1);
    let mut model = Sculpture::new(0.35, 0.03).turned(-random.between(0.1, 0.24), 0.7 * pitch);
    model.whiteness = 0.6;
    let (rise, bays, rail) =
        (random.between(1.8, 2.3) + if is_drum { 0.9 } else { 0.0 }, 6 + 2 * random.below(2) as i32, Paint::coat(coat));
    let radius = (HALF.x * HALF.x + rise * rise) / (2.0 * rise);
    let deck = move |x: f32| 0.75 + rise - radius + (radius * radius - x * x).sqrt();
    let lumps = Noise::new(random);
    for z in [-HALF.y, HALF.y] {
        let at = |piece: i32, up: f32| {
            let x = HALF.x * (2.0 * piece as f32 / PIECES as f32 - 1.0);
            Vec3::new(x, deck(x) + up, z)
        };
        for piece in 0..PIECES {
            let weathering = 0.72 + 0.13 * lumps.at(Vec2::new(0.31 * (piece / 3) as f32, 0.5));
            let girder = Paint::coat(coat * if z < 0.0 { weathering } else { 0.15 });
            for (top, bottom, paint) in [(0.0, -0.1, TILE), (-0.1, -0.5, girder), (-0.5, -0.56, TILE)] {
                model.face(&[at(piece, top), at(piece + 1, top), at(piece + 1, bottom), at(piece, bottom)], paint);
            }
            for (up, radius) in [(0.25, 0.055), (0.62, 0.05), (1.0, 0.075)] {
                model.beam(
                    at(piece, up),
                    at(piece + 1, up),
                    radius,
                    if z < 0.0 { rail } else { Paint::coat(0.5 * coat) },
                );
            }
            let ridge = |piece: i32| {
                let radius = 0.105 + 0.035 * lumps.at(at(piece, 0.0).xz() * 1.3);
                (at(piece, 1.04 + 0.8 * radius), radius)
            };
            model.limb_facing(&[ridge(piece), ridge(piece + 1)], Paint::SNOW, 1.2 * Vec3::Y);
        }
        for strut in 0..=2 * bays {
            let piece = strut * PIECES / (2 * bays);
            if strut % 2 == 1 {
                model.beam(at(piece, 0.0), at(piece, 0.62), 0.05, rail);
                continue;
            }
            let is_end = strut == 0 || strut == 2 * bays;
            let (top, thick) = if is_end { (1.42, 0.14) } else { (1.27, 0.095) };
            model.beam(at(piece, if is_end { -1.0 } else { 0.0 }), at(piece, top), thick, rail);
            // An onion of bronze caps each post.
            let onion = [(0.0, 1.05), (0.12, 0.6), (0.22, 1.05), (0.38, 0.2)];
            model.limb(&onion.map(|(up, share)| (at(piece, top + up * thick / 0.11), share * thick)), BRONZE);
            model.ball(at(piece, top + 2.9 * thick), 0.8 * thick, Paint::SNOW);
            model.panel(at(piece, -0.3) + Vec3::NEG_Z * 0.03, Vec2::splat(0.06), GILT);
        }
    }
    for x in [-0.52 * HALF.x, 0.52 * HALF.x] {
        let (dark, head) = (Paint::coat(0.25 * coat), deck(x) - 0.62);
        for z in [-0.9, 0.9] {
            model.beam(Vec3::new(x, -0.5, z), Vec3::new(x, 0.35, z), 0.15, TILE);
            model.beam(Vec3::new(x, 0.45, z), Vec3::new(x, head, z), 0.14, dark);
        }
        block(&mut model, Vec3::new(x, head, 0.0), Vec3::new(0.16, 0.13, 1.45), dark);
        block(&mut model, Vec3::new(x, 0.5 * head, 0.0), Vec3::new(0.06, 0.1, 1.3), dark);
    }
    let distance = move |point: Vec3| {
        let above = point.y - deck(point.x.clamp(-HALF.x - 0.5, HALF.x + 0.5));
        let out = Vec3::new(point.x.abs() - HALF.x - 0.3, above.abs(), point.z.abs() - HALF.y).max(Vec3::ZERO);
        0.7 * (out.length() - 0.13 - 0.04 * lumps.at(point.xz())).max(-above)
    };
    model.lump(Vec3::new(-7.2, 0.2, -1.4), Vec3::new(7.2, rise + 1.1, 1.4), distance, |_, _| Paint::SNOW);
    for &ends in [-0.9, -0.54, -0.18, 0.18, 0.54, 0.9].map(|along| along * HALF.x).array_windows::<2>() {
        model.note_wire(ends.map(|x| Vec3::new(x, deck(x) + 1.0, -HALF.y - 0.3)), 0.0, Vec3::NEG_Z);
    }
    for x in [-0.9, -0.3, 0.3, 0.9] {
        model.glow(Vec3::new(x * HALF.x, deck(x * HALF.x) - 0.7, -3.4), 0.75 + 1.0 * x.abs(), 6.8);
    }
    model
}
