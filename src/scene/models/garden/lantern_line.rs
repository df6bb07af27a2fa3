//! Bamboo poles with a cord between them, for the paper lanterns of the festive season.

use glam::{Vec3, vec3};

use super::BUILDING;
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "lantern line", radius: 4.0, footprint: None, ..BUILDING };

const BAY: f32 = 3.4;
const HEIGHT: f32 = 2.9;
const BAMBOO: Paint = Paint::coat(vec3(0.3, 0.24, 0.1));

/// Its middle is on the origin.
pub fn model(bays: u16) -> Model {
    Model::new(&KIND, bays, move |random, view| {
        let mut model = Sculpture::new(0.2, 0.02).turned(0.3, view.pitch);
        let foot = |pole: u16| vec3(BAY * (f32::from(pole) - f32::from(bays) / 2.0), -1.5, 0.0);
        let tops: Vec<Vec3> = (0..=bays).map(|pole| foot(pole).with_y(HEIGHT) + random.vector(0.08)).collect();
        for (pole, &top) in (0..).zip(&tops) {
            model.limb(&[(foot(pole), 0.045), (top + Vec3::Y * 0.15, 0.03)], BAMBOO);
            model.ball(top + Vec3::Y * 0.2, 0.05, Paint::SNOW);
        }
        tops.array_windows().for_each(|&ends| model.note_wire(ends, 0.35, Vec3::NEG_Z));
        model
    })
}
