//! A hall with paper screens, on a veranda over the water's edge.

use glam::{Vec2, Vec3};

use super::BUILDING;
use super::joinery::{CYPRESS, PLASTER, TILE, VERMILION, add_rail, add_screen, each_wall};
use super::roof::Roof;
use crate::random::Stream;
use crate::scene::models::parts::festive::{RED_PAPER, add_paper_lantern};
use crate::scene::models::parts::shapes::block;
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const KIND: Kind = Kind { name: "temple hall", stance: Stance::Free, height: 6.0, ..BUILDING };

pub fn model(variant: u16) -> Model {
    Model::new(&KIND, variant, |random, view| hall(random, view.pitch))
}

fn hall(random: &mut Stream, pitch: f32) -> Sculpture {
    const BAY: f32 = 1.9;
    const FLOOR: f32 = 1.3;
    const WALL: f32 = 3.3;
    let mut model = Sculpture::new(1.2, 0.03).turned(-random.between(0.42, 0.66), pitch);
    model.whiteness = 0.15;
    let half = Vec2::new(4.0 + random.below(2) as f32, 3.0) * BAY / 2.0;
    let (wood, deck) = (Paint::stained(CYPRESS), half + 1.25);
    each_wall(&mut model, FLOOR, half, |model, half| {
        model.panel(Vec3::Y * WALL / 2.0, Vec2::new(half, WALL / 2.0), PLASTER);
        let (bays, lamp) = ((2.0 * half / BAY).round(), Vec2::new(random.around(0.5 * half), 0.8));
        for bay in 0..=bays as u32 {
            let x = BAY * bay as f32 - half;
            model.beam(Vec3::new(x, -FLOOR, -0.05), Vec3::new(x, WALL, -0.05), 0.125, wood);
            model.panel(Vec3::new(x, WALL - 0.25, -0.2), Vec2::new(0.4, 0.08), wood);
            for leaf in [0.28, 0.72].into_iter().filter(|_| bay < bays as u32) {
                let (centre, sheet) = (Vec3::new(x + leaf * BAY, 1.38, -0.04), random.between(0.9, 1.1));
                let glow = |at: Vec2| sheet * (0.13 + 0.75 / (1.0 + at.distance_squared(lamp) / 2.6));
                add_screen(model, centre, Vec2::new(0.2 * BAY, 0.9), [3, 6], glow);
                model.note_window(centre, Vec2::new(0.2 * BAY, 0.9));
            }
        }
        for (y, thick) in [(0.2, 0.25), (2.4, 0.1), (WALL - 0.05, 0.14)] {
            model.panel(Vec3::new(0.0, y, -0.12), Vec2::new(half, thick), wood);
        }
        for aside in [-0.6, 0.0, 0.6] {
            model.glow(Vec3::new(aside * half, 1.3, -0.9), 1.5, 3.8);
        }
        model.note_lamp(Vec3::new(0.0, 1.2, -3.0), 6.0, 5.0);
    });
    // The veranda stands on posts, over the water's edge.
    block(&mut model, Vec3::Y * (FLOOR - 0.1), Vec3::new(deck.x, 0.09, deck.y), Paint::stained(2.0 * CYPRESS));
    each_wall(&mut model, FLOOR, deck, |model, half| {
        add_rail(model, half, 0.62, Paint::coat(0.7 * VERMILION));
        model.beam(Vec3::new(-half, 0.03, 0.0), Vec3::new(half, 0.03, 0.0), 0.085, Paint::SNOW);
        let posts = (2.0 * half / BAY).round();
        for post in 0..=posts as u32 {
            let top = Vec3::new((half - 0.15) * (2.0 * post as f32 / posts - 1.0), -0.1, 0.15);
            model.beam(top, top - Vec3::Y * (FLOOR + 0.6), 0.1, wood);
        }
        model.beam(Vec3::new(-half, -0.6, 0.15), Vec3::new(half, -0.6, 0.15), 0.06, wood);
    });
    let eaves = half + 2.15;
    let (rise, sweep) = (random.between(3.0, 3.6), random.between(0.6, 0.85));
    let roof = Roof { half: eaves, run: eaves.y, rise, sweep, gable: Some(2.5), snow: 0.5 };
    model.part(Vec3::Y * (FLOOR + WALL + 0.3), 0.0, |model| {
        roof.add_to(model, half, 0.3, 1.5 * CYPRESS, random);
        for corner in [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)].map(|corner| corner * deck) {
            let at = |down: f32| Vec3::new(corner.x, -down, corner.y);
            model.beam(at(0.0), at(0.6), 0.02, TILE);
            add_paper_lantern(model, at(0.55), 0.25, RED_PAPER);
        }
    });
    model
}
