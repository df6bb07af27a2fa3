//! The cabin, a village house and the church. In metres.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::hall::{Hall, Siding};
use super::sculpture::{Paint, Sculpture};
use crate::random::Stream;

/// The height of the chimney's mouth, which is over the origin.
pub const CABIN_CHIMNEY: f32 = 6.6;
pub const HOUSE_CHIMNEY: f32 = 8.2;

pub fn cabin(random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(1.3, 0.2).turned(random.between(-0.85, -0.4), pitch);
    let size = Vec3::new(random.between(5.6, 6.6), 2.8, random.between(6.5, 9.0));
    let siding = if random.chance(0.7) { Siding::Logs(1.0) } else { Siding::Boards(1.0) };
    let hall =
        Hall { size, rise: random.between(1.9, 2.5), siding, storeys: &[1.55, 3.5], has_door: true, ..Hall::BARE };
    hall.add_to(&mut model, Vec3::ZERO, random);
    add_chimney(&mut model, CABIN_CHIMNEY, random);
    if random.chance(0.6) {
        add_porch(&mut model, Vec3::new(-0.23 * size.x, 0.0, -size.z / 2.0));
    }
    if random.chance(0.5) {
        let wing = Hall { size: Vec3::new(3.8, 2.2, 3.6), rise: 1.3, storeys: &[1.35], has_door: false, ..hall };
        model.part(Vec3::new(-size.x / 2.0 - 1.2, 0.0, 0.18 * size.z), FRAC_PI_2, |model| {
            wing.add_to(model, Vec3::ZERO, random);
        });
    }
    add_woodpile(&mut model, Vec3::new(size.x / 2.0 + 0.4, 0.0, 0.6 - size.z / 2.0), random);
    model
}

pub fn house(random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(1.3, 0.2).turned(random.sign() * random.between(0.25, 1.1), pitch);
    let size = Vec3::new(random.between(7.0, 9.0), 4.1, random.between(8.0, 12.0));
    let siding = Siding::Boards(random.between(0.6, 1.2));
    Hall { size, rise: 2.6, siding, storeys: &[3.1, 4.9], lit: 0.55, ..Hall::BARE }.add_to(
        &mut model,
        Vec3::ZERO,
        random,
    );
    let siding = if random.chance(0.5) { Siding::Plaster } else { siding };
    let ground_floor = Hall { size: (size + 0.2).with_y(2.1), siding, storeys: &[1.2], lit: 0.6, ..Hall::BARE };
    ground_floor.add_to(&mut model, Vec3::ZERO, random);

    let balcony = |side: f32, y: f32| Vec3::new(side * size.x / 2.0, y, -size.z / 2.0 - 0.7);
    model.beam(balcony(-1.0, 2.3), balcony(1.0, 2.3), 0.24, Paint::wood(0.4));
    model.beam(balcony(-1.0, 2.6), balcony(1.0, 2.6), 0.12, Paint::SNOW);
    if random.chance(0.5) {
        let shed = Hall { size: Vec3::new(4.0, 1.9, 5.0), rise: 1.2, siding: Siding::Logs(0.6), ..Hall::BARE };
        shed.add_to(&mut model, Vec3::new(random.sign() * (size.x / 2.0 + 1.6), 0.0, -1.0), random);
    }
    add_chimney(&mut model, HOUSE_CHIMNEY, random);
    model
}

pub fn church(random: &mut Stream, pitch: f32) -> Sculpture {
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
            model.face(&skirt, Paint::SNOW);
            model.face(&[skirt[3], skirt[2], Vec3::Y * tip], Paint::pale(0.08, 0.0));
        });
    }
    model.beam(Vec3::Y * (tip - 0.5), Vec3::Y * (tip + 1.7), 0.09, Paint::wood(0.6));
    model.beam(Vec3::new(0.0, tip + 1.0, -0.55), Vec3::new(0.0, tip + 1.0, 0.55), 0.08, Paint::wood(0.6));
    model
}

fn add_chimney(model: &mut Sculpture, mouth: f32, random: &mut Stream) {
    Hall { size: Vec3::new(0.75, 0.1, 0.75), ..Hall::BARE }.add_to(model, Vec3::Y * (mouth - 0.1), random);
    let rim = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    model.limb(&rim.map(|(x, z)| (Vec3::new(0.27 * x, mouth, 0.27 * z), 0.17)), Paint::SNOW);
}

/// A little roof on two posts, over the door at `threshold`.
fn add_porch(model: &mut Sculpture, threshold: Vec3) {
    const HALF_WIDTH: f32 = 1.15;
    const DEPTH: f32 = 1.6;
    let eaves = |x: f32, out: f32| threshold + Vec3::new(x, 2.85 - 0.4 * x.abs(), -out);
    for x in [-HALF_WIDTH, HALF_WIDTH] {
        model.beam(eaves(0.85 * x, DEPTH).with_y(-2.0), eaves(0.85 * x, DEPTH), 0.09, Paint::wood(0.9));
        model.limb(&[eaves(0.0, DEPTH), eaves(x, DEPTH), eaves(x, 0.0)].map(|point| (point, 0.09)), Paint::wood(0.55));
    }
    for row in -10..=10 {
        let x = row as f32 / 10.0 * HALF_WIDTH;
        let joints = [0.0, DEPTH].map(|out| (eaves(x, out) + Vec3::Y * 0.24, 0.21));
        model.limb_facing(&joints, Paint::SNOW, Vec3::new(0.4 * x, 1.0, 0.0));
    }
}

fn add_woodpile(model: &mut Sculpture, corner: Vec3, random: &mut Stream) {
    const BILLET: f32 = 0.24;
    for billet in 0..90 {
        let (column, row) = ((billet % 9) as f32, (billet / 9) as f32);
        let end = corner + BILLET * Vec3::new(column + row % 2.0 / 2.0, 0.88 * row - 3.0, 0.0) + random.vector(0.025);
        let paint = Paint::wood(random.between(0.9, 2.6));
        model.limb_facing(&[(end, 0.52 * BILLET), (end + Vec3::Z * 0.6, 0.52 * BILLET)], paint, Vec3::NEG_Z);
    }
    let cap = [(0.0, 0.2), (1.0, 0.3), (2.05, 0.22)];
    model.limb(&cap.map(|(x, radius)| (corner + Vec3::new(x, 1.2 + radius / 2.0, 0.1), radius)), Paint::SNOW);
}
