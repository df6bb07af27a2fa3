//! A fishing boat and a rowing boat, both of planks.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};

use super::IN_THE_WATER;
use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::parts::timber::{TAR, TRIM, coats};
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Kind, Model, Motion, Paint, Sculpture};

const FISHING: Kind = Kind { name: "fishing boat", motion: Motion::Floats, ..IN_THE_WATER };
const ROWING: Kind = Kind { name: "rowing boat", radius: 2.5, ..FISHING };

const ROPE: Paint = Paint::coat(Vec3::splat(0.14));
const SPAR: Paint = Paint::coat(Vec3::new(0.42, 0.26, 0.12));
const BUOY: Paint = Paint::coat(Vec3::new(0.9, 0.16, 0.03));

/// It has a wheelhouse aft, and perhaps a steadying sail.
pub fn fishing(variant: u16) -> Model {
    Model::new(&FISHING, variant, |random, view| fishing_boat(random, view.pitch))
}

/// An open boat with high stems, full of snow, at its buoy.
pub fn rowing(variant: u16) -> Model {
    Model::new(&ROWING, variant, |random, view| rowing_boat(random, view.pitch))
}

/// A planked hull with its bow to the left. `along` runs from -1 there to 1 at the stern.
struct Hull {
    length: f32,
    beam: f32,
    /// The gunwale's height at the bow, amidships and at the stern.
    sheer: [f32; 3],
    /// The stern's breadth against the beam.
    transom: f32,
}

impl Hull {
    const STATIONS: usize = 28;

    /// `up` runs from 0 under the water to 1 at the gunwale.
    fn point(&self, along: f32, up: f32, side: f32) -> Vec3 {
        let [bow, waist, stern] = self.sheer;
        let (end, narrowest) = if along < 0.0 { (bow, 0.0) } else { (stern, self.transom) };
        let breadth = (1.0 - along.abs().powf(2.6)).lerp(1.0, narrowest) * (0.62 + 0.38 * up.powf(0.35));
        let height = (-0.25).lerp(waist.lerp(end, along.abs().powf(2.3)), up);
        Vec3::new(along * self.length / 2.0 * (0.84 + 0.16 * up.sqrt()), height, side * breadth * self.beam / 2.0)
    }

    fn add_to(&self, model: &mut Sculpture, strakes: &[Paint], rail: Paint) {
        let along = |station: usize| 2.0 * station as f32 / Self::STATIONS as f32 - 1.0;
        let line = |up: f32, side: f32, lift: f32, radius: f32| -> Vec<Joint> {
            (0..=Self::STATIONS)
                .map(|station| (self.point(along(station), up, side) + Vec3::Y * lift, radius))
                .collect()
        };
        for side in [-1.0, 1.0] {
            for (strake, &paint) in strakes.iter().enumerate() {
                let [low, high] = [strake, strake + 1].map(|seam| seam as f32 / strakes.len() as f32);
                for [from, to] in (0..Self::STATIONS).map(|station| [along(station), along(station + 1)]) {
                    // Each plank shades the one under it.
                    let lap = low.lerp(high, 0.8);
                    for (low, high, paint) in [(low, lap, paint), (lap, high, Paint::coat(0.6 * paint.coat))] {
                        let corners = [(from, low), (to, low), (to, high), (from, high)];
                        model.face(&corners.map(|(along, up)| self.point(along, up, side)), paint);
                    }
                }
                let stern = [(low, side), (low, 0.0), (high, 0.0), (high, side)];
                model.face(&stern.map(|(up, side)| self.point(1.0, up, side)), paint);
            }
            model.limb(&line(1.0, side, 0.0, 0.018 * self.beam + 0.012), rail);
            model.limb_facing(&line(1.0, side, 0.025 * self.beam, 0.02 * self.beam), Paint::SNOW, Vec3::Y);
        }
        for row in -6..=6 {
            let deck = line(0.95 - 0.002 * (row * row) as f32, row as f32 / 8.0, 0.0, 0.05 * self.beam);
            model.limb_facing(&deck[3..Self::STATIONS - 2], Paint::SNOW, 3.0 * Vec3::Y);
        }
        let stem = [0.0, 0.3, 0.6, 1.0, 1.2].map(|up| (self.point(-1.0, up, 0.0), 0.02 * self.beam + 0.01));
        model.limb(&stem, rail);
    }
}

fn fishing_boat(random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(0.7, 0.08).turned(random.between(0.2, 0.65), pitch);
    let hull = Hull { length: 9.6, beam: 3.2, sheer: [2.0, 0.95, 1.25], transom: 0.4 };
    let colour = Paint::coat([coats::NAVY, coats::BLUE, coats::GREEN, coats::RED][random.below(4)]);
    let (body, stripe) = if random.chance(0.55) { (TRIM, colour) } else { (colour, TRIM) };
    let bottom = Paint::coat(0.5 * coats::OXBLOOD);
    hull.add_to(&mut model, &[bottom, bottom, body, body, body, body, stripe], SPAR);

    let (house, half) = (Vec3::new(1.9, 1.95, 0.0), Vec3::new(1.1, 1.15, 0.9));
    block(&mut model, house, half, TRIM);
    block(&mut model, house + Vec3::Y * half.y, Vec3::new(1.25, 0.05, 1.02), SPAR);
    pillow(&mut model, house + Vec3::Y * (half.y + 0.03), Vec2::new(1.28, 1.05), 0.3, random);
    for side in 0..4 {
        let (span, out) = if side % 2 == 0 { (half.x, half.z) } else { (half.z, half.x) };
        model.part(house, side as f32 * TAU / 4.0, |model| {
            for pane in [-0.62, 0.0, 0.62] {
                let centre = Vec3::new(pane * span, 0.55, -out - 0.02);
                model.panel(centre, Vec2::new(0.28 * span, 0.31), SPAR);
                model.panel(
                    centre - Vec3::Z * 0.02,
                    Vec2::new(0.22 * span, 0.25),
                    Paint::accent(random.between(0.3, 0.5)),
                );
            }
        });
    }
    block(&mut model, Vec3::new(-0.9, 1.05, 0.0), Vec3::new(0.7, 0.25, 0.6), SPAR);
    pillow(&mut model, Vec3::new(-0.9, 1.3, 0.0), Vec2::new(0.76, 0.66), 0.26, random);

    let at = |x: f32, y: f32| Vec3::new(x, y, 0.0);
    let (bow, masthead, mizzen, stern) = (at(-4.8, 2.4), at(-2.1, 7.2), at(3.3, 5.7), at(5.3, 2.7));
    model.limb(&[(at(-2.2, 1.0), 0.085), (masthead + Vec3::Y * 0.4, 0.04)], SPAR);
    model.limb(&[(at(3.2, 1.0), 0.06), (mizzen + Vec3::Y * 0.2, 0.035)], SPAR);
    model.beam(at(-2.15, 2.3), at(0.6, 3.9), 0.05, SPAR);
    model.beam(at(-2.1, 2.39), at(0.55, 3.97), 0.04, Paint::SNOW);
    model.beam(at(3.25, 2.6), stern, 0.04, SPAR);
    if random.chance(0.7) {
        model.face(&[at(3.33, 2.7), stern, at(4.35, 4.6), at(3.35, 5.1)], Paint::coat(Vec3::new(0.55, 0.17, 0.07)));
    }
    for (from, to) in [(bow, masthead), (masthead, mizzen), (masthead, at(0.6, 3.9)), (mizzen, stern)] {
        model.beam(from, to, 0.017, ROPE);
    }
    for (along, side) in [(-0.4, -1.0), (-0.25, -1.0), (-0.4, 1.0)] {
        model.beam(hull.point(along, 1.0, side), masthead - Vec3::Y * 0.8, 0.016, ROPE);
    }
    if random.chance(0.8) {
        model.note_wire([bow, masthead], 0.2, Vec3::NEG_Z);
        model.note_wire([masthead, mizzen], 0.45, Vec3::NEG_Z);
    }
    for along in [-0.3, 0.1, 0.55] {
        model.ball(hull.point(along, 0.72, -1.0) + Vec3::NEG_Z * 0.18, 0.19, BUOY);
    }
    let lamp = Vec3::new(0.55, 3.0, -0.5);
    model.bulb(lamp, 0.06, 2.0, 3.5);
    model.note_lamp(lamp + Vec3::new(-1.2, -0.6, -3.2), 6.0, 3.5);
    model
}

fn rowing_boat(random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(0.3, 0.12).turned(-random.between(0.2, 0.7), pitch);
    let hull = Hull { length: 5.0, beam: 1.55, sheer: [1.0, 0.42, 0.92], transom: 0.0 };
    let planks = Paint::coat([Vec3::new(0.5, 0.25, 0.1), coats::RED, coats::BLUE][random.below(3)]);
    hull.add_to(&mut model, &[TAR, planks, planks, planks, TRIM], Paint::coat(coats::OXBLOOD));
    model.limb(&[0.0, 0.3, 0.6, 1.0, 1.2].map(|up| (hull.point(1.0, up, 0.0), 0.04)), Paint::coat(coats::OXBLOOD));
    let buoy = Vec3::new(-4.0, 0.1, 0.0);
    model.limb(&[(hull.point(-1.0, 0.9, 0.0), 0.012), (Vec3::new(-3.1, 0.3, 0.0), 0.012), (buoy, 0.012)], ROPE);
    model.ball(buoy, 0.22, BUOY);
    model.ball(buoy + Vec3::Y * 0.13, 0.15, Paint::SNOW);
    model
}
