//! A market stall.

use glam::{Vec3, vec2, vec3};

use super::palette::{JOINERY, ROOM, WOOD};
use super::roof::{Roof, add_roof};
use super::shop::{add_awning, add_wares};
use super::{FURNITURE, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{bays, rect, round_walls};
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "stall", footprint: Footprint::of(1.7, 0.15, 1.0), ..FURNITURE };

pub fn model(variant: u16) -> Model {
    solid(&KIND, variant, add_stall)
}

fn add_stall(model: &mut Sculpture, random: &mut Stream) {
    let (half, cloth) = (vec2(random.between(1.15, 1.75), 1.1), JOINERY[random.below(2)] * 2.2);
    round_walls(model, Vec3::ZERO, half, |model, side, span| {
        for x in bays(span, 0.2) {
            let top = 2.3 + if side % 2 == 0 { 0.65 * (half.x - x.abs()) } else { 0.0 };
            rect(
                model,
                vec2(x - 0.105, -0.3),
                vec2(x + 0.105, top),
                0.0,
                Paint { glow: 0.15, ..Paint::stained(WOOD * random.between(0.6, 1.5)) },
            );
        }
        if side == 0 {
            rect(model, vec2(0.15 - half.x, 0.95), vec2(half.x - 0.15, 2.15), -0.03, Paint::lit(ROOM, 2.0));
            for (y, z) in [(0.98, -0.3), (1.0, -0.1), (1.5, -0.06)] {
                add_wares(model, vec3(0.0, y, z), half.x - 0.15, random);
            }
            model.part(vec3(0.0, 2.42, 0.0), 0.0, |model| add_awning(model, half.x, 0.5, cloth, random));
        }
    });
    let roof = Roof {
        half: half + 0.3,
        rise: 0.65 * half.x,
        slope: 0.65,
        depth: 0.31,
        edge: Paint::stained(WOOD),
        has_verge: true,
    };
    model.part(Vec3::Y * 2.3, 0.0, |model| add_roof(model, &roof, random));
    model.note_lamp(vec3(0.0, 1.8, -2.3), 6.0, 3.0);
}
