//! A tuft of dry grass and a few umbels, each holding a pinch of snow. Small darks give the near snow its scale.

use glam::Vec3;

use crate::random::Stream;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Habit, Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind {
    name: "weeds",
    radius: 0.6,
    translucency: 0.5,
    habit: Habit::Leafy,
    footprint: Footprint::of(0.6, 0.04, 0.14),
    catches_snow: true,
    ..Kind::PLANT
};

const STALKS: usize = 17;
const UMBELS: usize = 3;
const PIECES: usize = 7;

pub fn model(variant: u16) -> Model {
    Model::new(&KIND, variant, |random, _| weeds(random))
}

fn weeds(random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.01, 0.004);
    for stalk in 0..STALKS {
        let is_umbel = stalk < UMBELS;
        let height = if is_umbel { random.between(0.65, 1.0) } else { random.between(0.2, 0.7) };
        let lean = 0.08 + random.normal(if is_umbel { 0.1 } else { 0.3 });
        let root = Vec3::new(random.normal(0.05), -0.1, random.normal(0.05));
        let joint = |piece: usize| -> Joint {
            let along = piece as f32 / PIECES as f32;
            let bowed = along.powi(3);
            let offset = Vec3::new(0.7 * lean * (along + bowed), along - 0.6 * lean.abs() * bowed, 0.0);
            (root + height * offset, 0.007 - 0.003 * along)
        };
        let joints: [Joint; PIECES + 1] = std::array::from_fn(joint);
        model.limb(&joints, Paint::wood(random.between(0.8, 2.4)));
        if is_umbel {
            add_umbel(&mut model, joints[PIECES].0, random);
        }
    }
    model
}

fn add_umbel(model: &mut Sculpture, top: Vec3, random: &mut Stream) {
    for ray in 0..6 {
        let turn = 0.36 * ray as f32 - 0.9;
        let tip = top + 0.08 * Vec3::new(turn.sin(), 0.5 * turn.cos() + 0.4, 0.0);
        model.beam(top, tip, 0.004, Paint::wood(1.1));
        model.ball(tip + 0.01 * Vec3::Y, random.between(0.012, 0.024), Paint::SNOW);
    }
}
