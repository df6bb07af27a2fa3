//! A village church with a spire. In metres.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::cabin;
use crate::random::Stream;
use crate::scene::models::parts::hall::{Hall, Siding};
use crate::scene::models::parts::{festive, roofing};
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "church", decorate: festive::hang_far_bulbs, ..cabin::KIND };

pub fn model() -> Model {
    Model::new(&KIND, 0, |random, view| church(random, view.pitch))
}

fn church(random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(1.5, 0.25).turned(random.between(0.8, 1.15), pitch);
    let tower = random.between(16.0, 20.0);
    let plastered = Hall { siding: Siding::Plaster, pane: Vec2::new(0.42, 1.2), ..Hall::BARE };
    let nave = Hall { size: Vec3::new(9.0, 7.0, 15.0), rise: 5.2, storeys: &[3.8], ..plastered };
    nave.add_to(&mut model, Vec3::Z * 9.0, random);
    Hall { size: Vec3::new(4.6, tower, 4.6), storeys: &[3.0, tower - 2.7], ..plastered }.add_to(
        &mut model,
        Vec3::ZERO,
        random,
    );

    let tip = tower + random.between(10.0, 14.0);
    for side in 0..4 {
        model.part(Vec3::ZERO, side as f32 * FRAC_PI_2, |model| {
            let corner = |x: f32, y: f32| Vec3::new(x, y, -x.abs());
            let skirt = [corner(-2.9, tower), corner(2.9, tower), corner(2.0, tower + 1.3), corner(-2.0, tower + 1.3)];
            model.face(&skirt, roofing::SLATES.under_snow_if(true));
            model.face(&[skirt[3], skirt[2], Vec3::Y * tip], Paint::pale(0.08, 0.0));
        });
    }
    model.beam(Vec3::Y * (tip - 0.5), Vec3::Y * (tip + 1.7), 0.09, Paint::wood(0.6));
    model.beam(Vec3::new(0.0, tip + 1.0, -0.55), Vec3::new(0.0, tip + 1.0, 0.55), 0.08, Paint::wood(0.6));
    model
}
