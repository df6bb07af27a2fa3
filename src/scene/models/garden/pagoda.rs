//! A pagoda of three storeys or five.

use glam::{Affine3A, FloatExt, Vec2, Vec3};

use super::BUILDING;
use super::joinery::{BRONZE, CYPRESS, GILT, GRANITE, PLASTER, TILE, VERMILION, add_rail, add_screen, each_wall};
use super::roof::Roof;
use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const KIND: Kind = Kind { name: "pagoda", stance: Stance::OnPlot, ..BUILDING };

/// To the tip of the spire, whatever its storeys.
pub const HEIGHT: f32 = 30.0;

/// It is lacquered in vermilion, or else its cypress is left bare.
pub fn model(storeys: u8, is_lacquered: bool) -> Model {
    Model::new(&KIND, 0, move |random, _| pagoda(storeys, if is_lacquered { VERMILION } else { 3.0 * CYPRESS }, random))
}

fn pagoda(storeys: u8, timber: Vec3, random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(1.0, 0.03);
    model.whiteness = 0.55;
    let (yaw, taper) = (-random.between(0.36, 0.62), random.between(0.055, 0.08));
    let (overhang, sweep) = (random.between(2.8, 3.2), random.between(0.62, 0.9));
    let (timber, pitch_of) = (timber * random.between(0.9, 1.05), |y: f32| 0.045 - 0.0055 * y);
    let red = Paint::stained(timber);
    let size = if storeys == 3 { 1.3 } else { 0.96 };
    // Each storey is seen from lower down than the last, as in true perspective.
    let rise_to = |model: &mut Sculpture, y: f32| {
        model.unpose();
        model.then(Affine3A::from_scale(Vec3::splat(size)) * Affine3A::from_translation(Vec3::Y * y));
        model.then(Affine3A::from_rotation_x(-pitch_of(y)) * Affine3A::from_rotation_y(yaw));
    };
    rise_to(&mut model, 0.0);
    each_wall(&mut model, 0.0, Vec2::splat(4.0), |model, half| {
        model.panel(Vec3::Y * -0.3, Vec2::new(half, 1.1), TILE);
        for course in 0..4 {
            let mut left = -half;
            while left < half {
                let right = (left + random.between(0.45, 1.1)).min(half + 0.01);
                let end = |x: f32| Vec3::new(x, 0.58 - 0.4 * course as f32, 0.1);
                let paint = Paint::coat(GRANITE * random.between(0.5, 1.4));
                model.limb_facing(&[(end(left + 0.2), 0.22), (end(right - 0.2), 0.22)], paint, Vec3::NEG_Z);
                left = right;
            }
        }
        for step in [1.0, 2.0, 3.0] {
            let tread = Vec3::new(0.0, 0.75 - 0.3 * step, -0.4 * step);
            block(model, tread - Vec3::Y * 0.4, Vec3::new(1.2, 0.4, 0.4), Paint::coat(GRANITE));
            pillow(model, tread, Vec2::new(1.25, 0.42), 0.18, random);
        }
    });
    pillow(&mut model, Vec3::Y * 0.75, Vec2::splat(4.15), 0.35, random);
    model.note_lamp(Vec3::new(0.0, 2.6, -7.0), 9.0, 6.0);
    model.note_lamp(Vec3::new(-7.0, 2.6, 0.0), 6.0, 6.0);

    let mut floor = 1.0;
    for storey in 0..storeys {
        let (is_top, shrunk) =
            (storey + 1 == storeys, 1.0 - taper * f32::from(storey) * if storeys == 3 { 1.5 } else { 1.0 });
        let (half, wall) = (2.6 * shrunk.powf(1.25), if storey == 0 { 3.0 } else { 1.6 });
        rise_to(&mut model, floor);
        let lamp = random.between(0.8, 1.15);
        each_wall(&mut model, 0.0, Vec2::splat(half), |model, half| {
            model.panel(Vec3::Y * (wall / 2.0 - 0.3), Vec2::new(half, wall / 2.0 + 1.0), PLASTER);
            for bay in [-1.0, 0.0, 1.0] {
                let (centre, size) =
                    (Vec3::new(bay * half / 1.5, 0.42 * wall, -0.04), Vec2::new(half / 3.0, 0.42 * wall));
                if bay == 0.0 {
                    let rows = if storey == 0 { 6 } else { 3 };
                    add_screen(model, centre, size - Vec2::X * 0.2, [4, rows], |at| lamp * (0.62 - 0.3 * at.y / wall));
                } else {
                    model.panel(centre + Vec3::Y * 0.1 * wall, size * Vec2::new(0.55, 0.5) + 0.07, red);
                    let lattice = Paint::coat(Vec3::new(0.02, 0.1, 0.075));
                    model.panel(centre + Vec3::new(0.0, 0.1 * wall, -0.02), size * Vec2::new(0.55, 0.5), lattice);
                    for slat in -2..=2 {
                        let centre = centre + Vec3::new(0.2 * size.x * slat as f32, 0.1 * wall, -0.03);
                        model.panel(centre, Vec2::new(0.03, 0.5 * size.y), TILE);
                    }
                }
            }
            for post in [-1.0, -1.0 / 3.0, 1.0 / 3.0, 1.0] {
                model.beam(Vec3::new(post * half, -0.6, 0.0), Vec3::new(post * half, wall, 0.0), 0.16, red);
            }
            for up in [0.04, 0.86] {
                model.panel(Vec3::new(0.0, up * wall, -0.17), Vec2::new(half + 0.15, 0.09), red);
            }
            // Three tiers of brackets step out to the rafters.
            for tier in 0..3 {
                let (out, y) = (0.12 + 0.33 * tier as f32, wall + 0.05 + 0.27 * tier as f32);
                model.panel(
                    Vec3::new(0.0, y + 0.1, 0.1 - out),
                    Vec2::new(half + out - 0.1, 0.2),
                    Paint::coat(0.07 * timber),
                );
                model.panel(Vec3::new(0.0, y + 0.14, -out), Vec2::new(half + out, 0.05), red);
                for (post, arm) in (0..4).flat_map(|post| (0..=tier).map(move |arm| (post, arm))) {
                    let x = (half + 0.3 * out) * (post as f32 / 1.5 - 1.0) + 0.42 * (arm as f32 - tier as f32 / 2.0);
                    block(model, Vec3::new(x, y, -out), Vec3::new(0.14, 0.1, 0.14), red);
                    model.panel(Vec3::new(x, y, -out - 0.15), Vec2::splat(0.05), GILT);
                }
            }
            for aside in [-0.6, 0.6] {
                model.glow(Vec3::new(aside * half, 0.3 * wall, -1.25), 2.4 * lamp, 3.1 + 0.6 * wall);
            }
        });
        if storey > 0 {
            block(&mut model, Vec3::Y * -0.08, Vec3::new(half + 0.8, 0.07, half + 0.8), red);
            each_wall(&mut model, 0.0, Vec2::splat(half + 0.75), |model, half| add_rail(model, half, 0.6, red));
        }
        let reach = half + overhang * shrunk.sqrt();
        let (run, rise) = if is_top { (reach, 0.6 * reach) } else { (reach - 0.8 * half, 1.3) };
        let roof = Roof { half: Vec2::splat(reach), run, rise, sweep, gable: None, snow: 0.5 };
        floor += wall + 1.0;
        rise_to(&mut model, floor);
        let wires = model.wires.len();
        roof.add_to(&mut model, Vec2::splat(half + 0.7), 0.28, timber, random);
        // Lanterns hang from the lowest roof only.
        if storey > 0 {
            model.wires.truncate(wires);
        }
        floor += if is_top { rise } else { rise + 0.3 };
    }
    rise_to(&mut model, floor);
    add_spire(&mut model, HEIGHT / size - floor);
    model
}

/// Nine rings on a mast, under a flame and two jewels.
fn add_spire(model: &mut Sculpture, height: f32) {
    let metal = Paint::coat(Vec3::new(0.62, 0.38, 0.13));
    model.glow(Vec3::new(0.0, 0.6 * height, -2.5), 1.6, 6.0);
    block(model, Vec3::Y * 0.2, Vec3::new(0.42, 0.35, 0.42), BRONZE);
    model.ball(Vec3::Y * 0.65, 0.42, Paint::SNOW);
    model.limb(&[(Vec3::ZERO, 0.11), (Vec3::Y * height, 0.04)], metal);
    for ring in 0..9 {
        let (y, radius) = (1.5.lerp(0.72 * height, ring as f32 / 8.0), 0.5 - 0.024 * ring as f32);
        let [left, right] = [-radius, radius].map(|x| Vec3::new(x, y, 0.0));
        model.beam(left, right, 0.075, metal);
        model.beam(
            0.85 * left.with_y(0.0) + Vec3::Y * (y + 0.08),
            0.85 * right.with_y(0.0) + Vec3::Y * (y + 0.08),
            0.06,
            Paint::SNOW,
        );
    }
    for side in [-1.0, 1.0] {
        let flame = [(0.05, 0.76), (0.3, 0.79), (0.22, 0.84), (0.03, 0.9)];
        model.limb(&flame.map(|(x, up)| (Vec3::new(side * x, up * height, 0.0), 0.045)), metal);
    }
    model.ball(Vec3::Y * 0.93 * height, 0.15, GILT);
    model.ball(Vec3::Y * 0.985 * height, 0.12, GILT);
}
