//! A pier with lamps and crates.

use glam::{Vec2, Vec3};

use super::IN_THE_WATER;
use super::staging::add_staging;
use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::parts::timber::{TAR, coats};
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "pier", ..IN_THE_WATER };

pub const LENGTH: f32 = 18.0;

/// Its middle is at the origin, and its head to the left.
pub fn model() -> Model {
    Model::new(&KIND, 0, |random, view| pier(random, view.pitch))
}

fn pier(random: &mut Stream, pitch: f32) -> Sculpture {
    const FLOOR: f32 = 1.7;
    const POLE: f32 = 3.3;
    const POLES: usize = 3;
    let mut model = Sculpture::new(0.8, 0.03).turned(-0.25, pitch);
    let half = Vec2::new(LENGTH / 2.0, 1.4);
    add_staging(&mut model, -half, half, FLOOR, random);
    let foot = |pole: usize| Vec3::new((2.0 * pole as f32 / POLES as f32 - 1.0) * (half.x - 0.4), FLOOR, 0.9);
    for pole in 0..POLES {
        let top = foot(pole) + Vec3::Y * POLE;
        model.beam(foot(pole), top, 0.06, Paint::coat(Vec3::new(0.2, 0.16, 0.13)));
        model.ball(top + Vec3::Y * 0.07, 0.1, Paint::SNOW);
        model.note_wire([top, foot(pole + 1) + Vec3::Y * POLE].map(|end| end - Vec3::Y * 0.1), 0.8, Vec3::NEG_Z);
        let lamp = top + Vec3::new(-0.45, -0.3, -0.5);
        model.limb(&[top - Vec3::Y * 0.2, lamp + Vec3::Y * 0.3, lamp].map(|point| (point, 0.025)), TAR);
        model.limb(&[(lamp + Vec3::Y * 0.24, 0.05), (lamp + Vec3::new(0.0, 0.15, 0.1), 0.14)], Paint::SNOW);
        model.bulb(lamp, 0.14, 1.5, 4.5);
        model.note_lamp(lamp, 13.0, 5.0);
    }
    for bollard in 0..6 {
        let foot = Vec3::new((bollard as f32 / 2.5 - 1.0) * (half.x - 0.2), -0.5, -half.y - 0.1);
        let top = foot.with_y(FLOOR + random.between(0.45, 0.8));
        model.beam(foot, top, 0.11, Paint::coat(Vec3::new(0.12, 0.1, 0.085)));
        model.ball(top + Vec3::Y * 0.1, 0.15, Paint::SNOW);
    }
    for (x, height, colour) in
        [(0.15, 0.3, coats::NAVY), (0.26, 0.5, coats::OCHRE), (0.62, 0.35, coats::OXBLOOD), (-0.55, 0.28, coats::OCHRE)]
    {
        let centre = Vec3::new(x * half.x, FLOOR + height, random.around(0.4));
        block(&mut model, centre, Vec3::new(0.42, height, 0.35), Paint::coat(0.6 * colour));
        pillow(&mut model, centre + Vec3::Y * height, Vec2::new(0.48, 0.4), 0.24, random);
    }
    model
}
