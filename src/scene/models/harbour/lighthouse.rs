//! A small lighthouse, banded or plain.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::IN_THE_WATER;
use crate::random::Stream;
use crate::scene::models::parts::timber::{TAR, TRIM, add_window, coats};
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const KIND: Kind = Kind { name: "lighthouse", radius: 2.0, stance: Stance::OnPlot, ..IN_THE_WATER };

pub fn model() -> Model {
    Model::new(&KIND, 0, |random, view| lighthouse(random, view.pitch))
}

fn lighthouse(random: &mut Stream, pitch: f32) -> Sculpture {
    const GALLERY: f32 = 7.6;
    let mut model = Sculpture::new(0.9, 0.08).turned(0.0, pitch);
    let red = Paint::coat(coats::RED);
    let girth = |y: f32| 1.65.lerp(1.1, y / GALLERY);
    let (body, band) = [(TRIM, red), (red, TRIM), (TRIM, TRIM), (TRIM, TAR)][random.below(4)];
    let drums = [(-2.5, 0.6, Paint::coat(Vec3::splat(0.14))), (0.6, 3.4, body), (3.4, 5.0, band), (5.0, GALLERY, body)];
    for (low, high, paint) in drums {
        add_drum(&mut model, [(low, girth(low)), (high, girth(high))], paint);
    }
    add_drum(&mut model, [(GALLERY - 0.4, 1.15), (GALLERY, 1.7)], TAR);
    add_drum(&mut model, [(GALLERY, 1.72), (GALLERY + 0.22, 1.55)], Paint::SNOW);
    add_drum(&mut model, [(GALLERY, 0.92), (GALLERY + 0.85, 0.92)], red);
    add_drum(&mut model, [(GALLERY + 0.85, 0.85), (GALLERY + 2.05, 0.85)], Paint::accent(0.8));
    add_drum(&mut model, [(GALLERY + 2.05, 1.15), (GALLERY + 2.45, 0.75)], red);
    add_drum(&mut model, [(GALLERY + 2.35, 0.95), (GALLERY + 3.15, 0.1)], red.under_snow_if(true));
    model.beam(Vec3::Y * (GALLERY + 3.0), Vec3::Y * (GALLERY + 3.8), 0.05, TAR);
    let round = |step: u32, radius: f32, y: f32| {
        let way = Vec2::from_angle((step as f32 + 0.5) * TAU / 10.0) * radius;
        Vec3::new(way.x, GALLERY + y, way.y)
    };
    for step in 0..10 {
        model.beam(round(step, 1.6, 0.0), round(step, 1.6, 0.95), 0.03, TAR);
        model.beam(round(step, 1.6, 0.95), round(step + 1, 1.6, 0.95), 0.035, TAR);
        model.beam(round(step, 0.87, 0.85), round(step, 0.87, 2.05), 0.035, TAR);
    }
    for y in [2.1, 6.1] {
        add_window(&mut model, Vec3::new(0.0, y, -girth(y) - 0.05), Vec2::new(0.18, 0.32), y < 3.0, random);
    }
    let flame = Vec3::new(0.0, GALLERY + 1.45, -0.8);
    model.bulb(flame, 0.3, 2.0, 3.0);
    model.note_beacon(flame, 0.6);
    model.note_lamp(flame, 60.0, 9.0);
    model.note_lamp(Vec3::new(2.5, 2.4, -4.0), 8.0, 5.0);
    model
}

/// A slice of a cone, between two heights with their radii.
fn add_drum(model: &mut Sculpture, ends: [(f32, f32); 2], paint: Paint) {
    const SIDES: u32 = 28;
    let corner = |side: u32, (y, radius): (f32, f32)| {
        let way = Vec2::from_angle(side as f32 * TAU / SIDES as f32) * radius;
        Vec3::new(way.x, y, way.y)
    };
    for side in 0..SIDES {
        let [low, high] = ends;
        model.face(&[corner(side, low), corner(side + 1, low), corner(side + 1, high), corner(side, high)], paint);
    }
}
