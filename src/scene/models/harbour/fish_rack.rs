//! The tall A-frame on which cod is dried.

use glam::Vec3;

use super::IN_THE_WATER;
use crate::random::Stream;
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const KIND: Kind = Kind { name: "fish rack", stance: Stance::OnPlot, ..IN_THE_WATER };

pub fn model() -> Model {
    Model::new(&KIND, 0, |random, view| fish_rack(random, view.pitch))
}

fn fish_rack(random: &mut Stream, pitch: f32) -> Sculpture {
    const HEIGHT: f32 = 5.5;
    let mut model = Sculpture::new(0.3, 0.05).turned(0.75, pitch);
    let pole = Paint::stained(Vec3::new(0.11, 0.09, 0.08));
    let on = |side: f32, up: f32, z: f32| Vec3::new(2.6 * side * (1.0 - up), HEIGHT * up, z);
    for side in [-1.0, 1.0] {
        for frame in -2..=2 {
            let z = 2.4 * frame as f32;
            model.beam(on(side, -0.35, z), on(side, random.between(1.08, 1.16), z), 0.075, pole);
        }
        for up in [0.35, 0.5, 0.65, 0.8, 0.95] {
            let ends = [-5.3, 5.3].map(|z| on(side, up + random.around(0.01), z));
            model.beam(ends[0], ends[1], 0.045, pole);
            model.beam(ends[0] + Vec3::Y * 0.07, ends[1] + Vec3::Y * 0.07, 0.04, Paint::SNOW);
        }
    }
    model
}
