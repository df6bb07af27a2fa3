//! The church over the town.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};

use super::facade::masonry;
use super::palette::{COPPER, IRON, SLATE};
use super::roof::{Roof, add_roof};
use super::spire::{Cladding, Section, add_finial, add_spire};
use super::{BUILDING, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{Arch, arch, bays, block, plank, rect, round_walls};
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "minster", radius: 12.0, ..BUILDING };

pub const HEIGHT: f32 = 48.0;

/// Its tower is on the origin, and its nave runs off along x, to this side.
pub fn model(side: f32) -> Model {
    solid(&KIND, 0, move |model, random| add_church(model, side, random))
}

fn add_church(model: &mut Sculpture, side: f32, random: &mut Stream) {
    let stone = Paint::coat(vec3(0.5, 0.44, 0.4));
    round_walls(model, Vec3::ZERO, Vec2::splat(3.4), |model, _, span| {
        rect(model, vec2(-3.4, -8.0), vec2(3.4, 27.0), 0.0, stone);
        masonry(model, span, 6.0, 27.0, stone.coat, |_| true, random);
        for y in [13.0, 20.0] {
            model.beam(vec3(-3.4, y, -0.1), vec3(3.4, y, -0.1), 0.2, Paint::SNOW);
        }
        for x in [-1.2, 1.2] {
            arch(
                model,
                Arch { foot: vec3(x, 21.5, -0.1), half_width: 0.6, spring: 24.5, crown: 1.1 },
                Paint::accent(0.45),
            );
        }
        arch(
            model,
            Arch { foot: vec3(0.0, 14.8, -0.1), half_width: 0.5, spring: 17.3, crown: 0.9 },
            Paint::pale(0.05, 0.0),
        );
        model.face(&[vec3(-3.4, 27.0, 0.0), vec3(3.4, 27.0, 0.0), vec3(0.0, 31.5, 0.0)], stone);
        model.limb(
            &[(vec3(-3.4, 27.1, 0.0), 0.25), (vec3(0.0, 31.7, 0.0), 0.25), (vec3(3.4, 27.1, 0.0), 0.25)],
            Paint::SNOW,
        );
    });
    add_spire(
        model,
        Vec3::Y * 27.0,
        &[[3.3, 0.0], [2.5, 4.0], [0.06, 19.0]],
        Cladding { section: Section::Octagon, coat: if random.chance(0.5) { COPPER } else { SLATE }, load: 0.95 },
        random,
    );
    add_finial(model, Vec3::Y * 45.8, 1.2);
    model.part(Vec3::X * 16.0 * side, FRAC_PI_2, |model| {
        round_walls(model, Vec3::ZERO, vec2(5.5, 13.0), |model, side, span| {
            rect(model, vec2(-span / 2.0, -8.0), vec2(span / 2.0, 13.0), 0.0, stone);
            if side % 2 == 0 {
                model.face(&[vec3(-5.5, 13.0, 0.0), vec3(5.5, 13.0, 0.0), vec3(0.0, 21.8, 0.0)], stone);
            }
            for x in bays(span, 4.3) {
                arch(
                    model,
                    Arch { foot: vec3(x, 5.5, -0.1), half_width: 0.75, spring: 10.0, crown: 1.4 },
                    Paint::accent(0.28),
                );
                plank(model, vec2(x, 5.5), vec2(x, 11.4), 0.16, -0.15, IRON);
                block(model, vec3(x + 2.1, 3.0, -0.4), vec3(0.35, 8.0, 0.5), stone);
            }
        });
        let roof = Roof { half: vec2(5.9, 13.2), rise: 8.8, slope: 1.6, depth: 0.45, edge: IRON, has_verge: false };
        model.part(Vec3::Y * 13.0, 0.0, |model| add_roof(model, &roof, random));
    });
    model.glow(vec3(0.0, 12.0, -9.0), 1.7, 30.0);
}
