//! A frozen fountain.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::palette::GOLD;
use super::spire::{Cladding, Section, add_spire};
use super::{FURNITURE, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "fountain", footprint: Footprint::of(2.5, 0.25, 1.1), ..FURNITURE };

pub fn model() -> Model {
    solid(&KIND, 0, add_fountain)
}

fn add_fountain(model: &mut Sculpture, random: &mut Stream) {
    let stone = vec3(0.42, 0.33, 0.28);
    for side in 0..8 {
        model.part(Vec3::ZERO, side as f32 * PI / 4.0, |model| {
            block(model, vec3(0.0, 0.35, -2.1), vec3(0.92, 0.7, 0.14), Paint::coat(stone));
            model.panel(vec3(0.0, 0.6, -2.26), vec2(0.62, 0.24), Paint::coat(0.55 * stone));
            model.beam(vec3(0.92, 0.1, -2.22), vec3(0.92, 1.0, -2.22), 0.12, Paint::coat(1.2 * stone));
            pillow(model, vec3(0.0, 1.02, -2.1), vec2(1.05, 0.3), 0.28, random);
        });
    }
    add_spire(
        model,
        Vec3::ZERO,
        &[[2.0, 0.0], [2.0, 0.8], [0.4, 0.95]],
        Cladding { section: Section::Octagon, coat: stone, load: 1.0 },
        random,
    );
    let column = [
        [0.45, 0.0],
        [0.45, 1.3],
        [0.24, 1.5],
        [0.3, 1.9],
        [1.15, 2.3],
        [1.2, 2.42],
        [1.05, 2.6],
        [0.22, 2.72],
        [0.16, 3.4],
        [0.6, 3.65],
        [0.62, 3.75],
        [0.5, 3.88],
        [0.14, 3.95],
        [0.12, 4.5],
        [0.26, 4.6],
        [0.1, 4.72],
    ];
    add_spire(model, Vec3::ZERO, &column, Cladding { section: Section::Round, coat: stone, load: 0.9 }, random);
    model.ball(Vec3::Y * 4.9, 0.2, Paint::lit(GOLD, 0.25));
    model.ball(Vec3::Y * 5.0, 0.16, Paint::SNOW);
    for (count, radius, y, longest) in [(46, 1.15, 2.32, 1.1), (20, 0.58, 3.66, 0.6)] {
        for _ in 0..count {
            let root = (Vec2::from_angle(random.around(PI)) * radius).extend(y).xzy();
            let tip = root - Vec3::Y * longest * (0.2 + random.between(0.0, 0.9).powi(2));
            model.limb(&[(root, 0.045), (tip, 0.01)], Paint { glow: 0.15, ..Paint::frost(0.8) });
        }
    }
}
