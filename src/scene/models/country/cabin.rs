//! The one lit building of a lonely place: a log cabin, a chalet, a painted cottage or a farm. In metres.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use crate::random::Stream;
use crate::scene::models::parts::hall::{Hall, Siding};
use crate::scene::models::parts::roofing;
use crate::scene::models::parts::timber::{Timber, coats};
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture, Stance};

pub const KIND: Kind = Kind {
    name: "cabin",
    stance: Stance::OnPlot,
    footprint: Footprint::of(5.5, 0.0, 0.6),
    catches_snow: true,
    ..Kind::BUILT
};

/// The walls are bare timber unless they may be painted.
pub fn model(may_be_painted: bool) -> Model {
    Model::new(&KIND, 0, move |random, view| {
        let mut model = Sculpture::new(1.3, 0.2).turned(random.between(-0.85, -0.4), view.pitch);
        let coat = [coats::RED, coats::RED, coats::OCHRE, coats::WHITE, coats::OXBLOOD][random.below(5)];
        let walls = if may_be_painted { Paint::coat(coat) } else { Paint::wood(1.0) };
        match random.below(10) {
            0..3 => add_log_cabin(&mut model, random),
            3..5 => add_chalet(&mut model, random),
            5..8 => add_cottage(&mut model, walls, random),
            _ => add_farm(&mut model, walls, random),
        }
        // The place's rules light the snow round it.
        model.fittings.lamps.clear();
        model
    })
}

fn add_log_cabin(model: &mut Sculpture, random: &mut Stream) {
    let size = Vec3::new(random.between(5.6, 6.6), 2.8, random.between(6.5, 9.0));
    let siding = if random.chance(0.7) { Siding::Logs(1.0) } else { Siding::Boards(1.0) };
    let hall =
        Hall { size, rise: random.between(1.9, 2.5), siding, storeys: &[1.55, 3.5], has_door: true, ..Hall::BARE };
    hall.add_to(model, Vec3::ZERO, random);
    add_chimney(model, 6.6, random);
    if random.chance(0.6) {
        add_porch(model, Vec3::new(-0.23 * size.x, 0.0, -size.z / 2.0), random);
    }
    if random.chance(0.5) {
        let wing = Hall { size: Vec3::new(3.8, 2.2, 3.6), rise: 1.3, storeys: &[1.35], has_door: false, ..hall };
        model.part(Vec3::new(-size.x / 2.0 - 1.2, 0.0, 0.18 * size.z), FRAC_PI_2, |model| {
            wing.add_to(model, Vec3::ZERO, random);
        });
    }
    add_woodpile(model, Vec3::new(size.x / 2.0 + 0.4, 0.0, 0.6 - size.z / 2.0), random);
}

/// Its roof comes down nearly to the snow.
fn add_chalet(model: &mut Sculpture, random: &mut Stream) {
    let (size, rise) = (Vec3::new(random.between(6.6, 7.4), 2.2, random.between(6.0, 7.5)), random.between(4.2, 4.9));
    let siding = Siding::Boards(1.2);
    let hall =
        Hall { size, rise, siding, storeys: &[1.35, 3.5], pane: Vec2::new(0.66, 0.6), has_door: true, ..Hall::BARE };
    hall.add_to(model, Vec3::ZERO, random);
    let balcony = |side: f32, y: f32| Vec3::new(side * 0.36 * size.x, y, -size.z / 2.0 - 0.6);
    model.beam(balcony(-1.0, 2.55), balcony(1.0, 2.55), 0.17, Paint::wood(0.5));
    model.beam(balcony(-1.0, 2.78), balcony(1.0, 2.78), 0.1, Paint::SNOW);
    add_chimney(model, size.y + rise + 1.4, random);
    add_woodpile(model, Vec3::new(size.x / 2.0 + 0.9, 0.0, 0.6 - size.z / 2.0), random);
}

fn add_cottage(model: &mut Sculpture, walls: Paint, random: &mut Stream) {
    let size = Vec3::new(random.between(5.2, 6.0), 2.8, random.between(7.0, 9.0));
    add_painted(model, &Timber { size, rise: random.between(2.1, 2.7), walls, lit: 1.0, has_door: true }, random);
    add_woodpile(model, Vec3::new(size.x / 2.0 + 0.4, 0.0, 0.6 - size.z / 2.0), random);
}

/// Two storeys, and a low wing.
fn add_farm(model: &mut Sculpture, walls: Paint, random: &mut Stream) {
    let size = Vec3::new(random.between(5.2, 5.8), 4.5, random.between(6.5, 7.5));
    add_painted(model, &Timber { size, rise: 2.0, walls, lit: 0.85, has_door: true }, random);
    let wing = Timber { size: Vec3::new(3.8, 2.2, 4.4), rise: 1.4, walls, lit: 0.8, has_door: false };
    model.part(Vec3::new(-size.x / 2.0 - 1.9, 0.3, 0.1 * size.z), FRAC_PI_2, |model| {
        wing.add_to(model, random);
        wing.add_footing(model);
    });
}

pub(super) fn add_painted(model: &mut Sculpture, house: &Timber, random: &mut Stream) {
    model.part(Vec3::Y * 0.3, 0.0, |model| {
        house.add_to(model, random);
        house.add_footing(model);
        house.add_chimney(model, random);
    });
}

pub(super) fn add_chimney(model: &mut Sculpture, mouth: f32, random: &mut Stream) {
    Hall { size: Vec3::new(0.75, 0.1, 0.75), ..Hall::BARE }.add_to(model, Vec3::Y * (mouth - 0.1), random);
    let rim = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    model.limb(&rim.map(|(x, z)| (Vec3::new(0.27 * x, mouth, 0.27 * z), 0.17)), Paint::SNOW);
    model.note_chimney(Vec3::Y * mouth, 0.9);
}

/// A little roof on two posts, over the door at `threshold`.
fn add_porch(model: &mut Sculpture, threshold: Vec3, random: &Stream) {
    const HALF_WIDTH: f32 = 1.15;
    const DEPTH: f32 = 1.6;
    let eaves = |x: f32, out: f32| threshold + Vec3::new(x, 2.85 - 0.4 * x.abs(), -out);
    for x in [-HALF_WIDTH, HALF_WIDTH] {
        model.beam(eaves(0.85 * x, DEPTH).with_y(-2.0), eaves(0.85 * x, DEPTH), 0.09, Paint::wood(0.9));
        model.limb(&[eaves(0.0, DEPTH), eaves(x, DEPTH), eaves(x, 0.0)].map(|point| (point, 0.09)), Paint::wood(0.55));
        let slope = [eaves(0.0, DEPTH), eaves(x, DEPTH), eaves(x, 0.0), eaves(0.0, 0.0)];
        roofing::cover(model, slope, roofing::SHINGLES, random);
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
