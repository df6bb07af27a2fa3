//! A lighthouse's beam. It turns slowly, and swells as it faces the eye: it never flashes.

use glam::Vec2;

use super::rhythm::swing;
use super::stroke::{Pigment, Stroke};
use crate::scene::land::lens::{FOCAL_LENGTH, Lens};
use crate::scene::models::Beacon;

const TURN_SECONDS: f32 = 16.0;
/// The beam is strokes laid over one another. Each has a length against the lamp's radius, and an opacity.
const STROKES: [(f32, f32); 4] = [(9.0, 0.16), (20.0, 0.09), (36.0, 0.055), (58.0, 0.035)];
/// How much its radius grows with each metre.
const SPREAD: f32 = 0.06;

pub fn strokes(beacon: &Beacon, lens: &Lens, seconds: f64) -> impl Iterator<Item = Stroke> {
    let [aside, towards] = [0.1, 0.35].map(|start| swing(seconds, TURN_SECONDS, start));
    let (flame, size) = (lens.project(beacon.flame), beacon.radius * FOCAL_LENGTH / beacon.flame.z);
    // It passes behind the lantern when it points away.
    let distance = beacon.flame.z * if towards > 0.0 { 0.9 } else { 1.06 };
    let beam = STROKES.map(|(length, opacity)| Stroke {
        ends: [flame, flame + Vec2::X * aside * length * size],
        radii: [size, size * (1.0 + SPREAD * length)],
        distance,
        softness: 1.0,
        pigment: Pigment::Beam,
        opacity: opacity * (0.75 + 0.25 * towards),
    });
    let glare = Stroke::blot(flame, 7.0 * size, distance, Pigment::Beam, 0.45 * towards.max(0.0).powi(8));
    beam.into_iter().chain([glare])
}
