//! A gate that stands in the water.

use glam::{Vec2, Vec3, vec2, vec3};

use super::BUILDING;
use super::joinery::{GILT, TILE, VERMILION};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const KIND: Kind = Kind { name: "torii", radius: 4.0, height: 6.0, stance: Stance::Free, footprint: None, ..BUILDING };

/// To the lintel's middle, and half the way from one pillar to the other.
const HEIGHT: f32 = 5.8;
const HALF_SPAN: f32 = 2.3;
const LINTEL: f32 = 4.0;

pub fn model() -> Model {
    Model::new(&KIND, 0, |random, view| torii(random, view.pitch))
}

fn torii(random: &mut Stream, pitch: f32) -> Sculpture {
    const PIECES: i32 = 12;
    let mut model = Sculpture::new(0.6, 0.05).turned(-random.between(0.15, 0.4), pitch);
    let red = Paint::coat(VERMILION);
    for side in [-1.0, 1.0] {
        // The pillars lean in a little, and each has a short one before it and behind it.
        let at = |y: f32, z: f32| vec3(side * (HALF_SPAN + 0.04 * (HEIGHT - y)), y, z);
        model.limb(&[(at(0.5, 0.0), 0.3), (at(HEIGHT - 0.5, 0.0), 0.25)], red);
        model.beam(at(-0.5, 0.0), at(0.45, 0.0), 0.35, TILE);
        for z in [-1.4, 1.4] {
            model.beam(at(0.4, z), at(2.3, z), 0.17, red);
            model.beam(at(-0.5, z), at(0.35, z), 0.2, TILE);
            block(&mut model, at(2.48, z), vec3(0.3, 0.06, 0.3), TILE);
            pillow(&mut model, at(2.52, z), Vec2::splat(0.34), 0.26, random);
        }
        for y in [1.1, 1.9] {
            block(&mut model, at(y, 0.0), vec3(0.07, 0.11, 1.75), red);
        }
        model.glow(at(1.2, -3.2), 2.6, 8.5);
    }
    let tie = Vec3::Y * (HEIGHT - 1.55);
    block(&mut model, tie, vec3(HALF_SPAN + 1.05, 0.19, 0.11), red);
    pillow(&mut model, tie + Vec3::Y * 0.17, vec2(HALF_SPAN + 1.08, 0.15), 0.14, random);
    model.panel(tie + vec3(0.0, 0.62, -0.3), vec2(0.36, 0.52), GILT);
    model.panel(tie + vec3(0.0, 0.62, -0.32), vec2(0.28, 0.44), TILE);
    model.note_wire([-HALF_SPAN, HALF_SPAN].map(|x| tie + vec3(x, -0.2, -0.4)), 0.3, Vec3::NEG_Z);

    // The lintel sweeps up at both ends.
    let lintel = |piece: i32, up: f32, z: f32| {
        let along = piece as f32 / PIECES as f32;
        vec3(along * (LINTEL + 0.5 * up), HEIGHT + 0.55 * along.abs().powf(2.4) + up, z)
    };
    for piece in -PIECES..PIECES {
        for (low, high, z, paint) in
            [(-0.55, -0.25, -0.22, red.shaded(0.8)), (-0.25, 0.03, -0.3, red), (0.03, 0.2, -0.4, TILE)]
        {
            let corners = [(piece, low), (piece + 1, low), (piece + 1, high), (piece, high)];
            model.face(&corners.map(|(piece, up)| lintel(piece, up, z)), paint);
        }
        model.limb_facing(&[piece, piece + 1].map(|piece| (lintel(piece, 0.34, -0.22), 0.2)), Paint::SNOW, Vec3::Y);
    }
    model
}
