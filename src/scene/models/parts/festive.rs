//! What hangs on a model's wires in the festive season. Nothing blinks.

use glam::{Vec3, Vec3Swizzles, vec3};

use crate::random::Stream;
use crate::scene::models::sculpture::Wire;
use crate::scene::models::{Paint, Sculpture};

/// In metres.
const BULB_SPACING: f32 = 0.42;
const BULB_RADIUS: f32 = 0.04;
const LANTERN_SPACING: f32 = 1.15;
/// One lamp stands in for this many metres of bulbs or lanterns, to light the land.
const LAMP_SPACING: f32 = 3.6;
const CORD: Paint = Paint::pale(0.1, 0.2);

impl Wire {
    fn at(&self, along: f32) -> Vec3 {
        self.ends[0].lerp(self.ends[1], along) - Vec3::Y * 4.0 * self.sag * along * (1.0 - along)
    }

    /// How far along it are points about `spacing` apart.
    fn stations(&self, spacing: f32) -> impl Iterator<Item = f32> + use<> {
        let count = (self.ends[0].distance(self.ends[1]) / spacing).round().max(1.0);
        (0..count as u32).map(move |station| (station as f32 + 0.5) / count)
    }

    fn add_cord(&self, model: &mut Sculpture) {
        let alongs = [0.0].into_iter().chain(self.stations(BULB_SPACING)).chain([1.0]);
        model.limb(&alongs.map(|along| (self.at(along), 0.016)).collect::<Vec<_>>(), CORD);
    }
}

pub fn hang_bulbs(model: &mut Sculpture, random: &mut Stream) {
    light_the_land(model);
    hang_far_bulbs(model, random);
}

/// They light only the model itself: in a village or a town, the strings are too many to be lamps.
pub fn hang_far_bulbs(model: &mut Sculpture, random: &mut Stream) {
    model.unpose();
    for wire in std::mem::take(&mut model.wires) {
        wire.add_cord(model);
        for along in wire.stations(BULB_SPACING) {
            let centre = wire.at(along) + vec3(random.around(0.05), -random.between(0.03, 0.07), 0.0);
            model.bulb(centre, BULB_RADIUS * random.between(0.85, 1.1), 0.75, 1.4);
        }
    }
}

/// Red ones and white ones by turns.
pub fn hang_paper_lanterns(model: &mut Sculpture, random: &mut Stream) {
    light_the_land(model);
    for wire in std::mem::take(&mut model.wires) {
        wire.add_cord(model);
        for (index, along) in wire.stations(LANTERN_SPACING).enumerate() {
            let paper = if index % 2 == 0 { RED_PAPER } else { WHITE_PAPER };
            add_paper_lantern(model, wire.at(along), random.between(0.17, 0.2), paper);
        }
    }
}

pub const RED_PAPER: Vec3 = vec3(0.95, 0.13, 0.05);
const WHITE_PAPER: Vec3 = vec3(0.9, 0.85, 0.8);

/// A ribbed globe that hangs from `hook`.
pub fn add_paper_lantern(model: &mut Sculpture, hook: Vec3, radius: f32, paper: Vec3) {
    let (centre, radii) = (hook - Vec3::Y * 1.7 * radius, vec3(1.0, 1.25, 1.0) * radius);
    let paint = move |point: Vec3, normal: Vec3| {
        let up = (point.y - centre.y) / radii.y;
        let ribs = 0.88 + 0.12 * (24.0 * up).cos();
        // The flame shows most through the middle.
        let facing = 1.0 - 0.75 * normal.xy().length_squared();
        match up.abs() > 0.9 {
            true => Paint::coat(Vec3::splat(0.02)),
            false => Paint { accent: 0.3 * facing.powi(4), ..Paint::lit(paper, 2.6 * ribs * facing) },
        }
    };
    model.lump(centre - radii, centre + radii, move |point| super::distance::ellipsoid(point - centre, radii), paint);
    model.beam(hook, centre, 0.012, CORD);
    model.glow(centre, 1.6, 9.0 * radius);
}

fn light_the_land(model: &mut Sculpture) {
    const POWER_A_METRE: f32 = 0.4;
    model.unpose();
    let lamps = model.wires.iter().flat_map(|wire| {
        let power = POWER_A_METRE * wire.ends[0].distance(wire.ends[1]) / wire.stations(LAMP_SPACING).count() as f32;
        wire.stations(LAMP_SPACING).map(move |along| (wire.at(along) + 0.6 * wire.out, power))
    });
    for (position, power) in lamps.collect::<Vec<_>>() {
        model.note_lamp(position, power, 3.0);
    }
}
