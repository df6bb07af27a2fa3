//! The hands of a tower's clock.

use std::f32::consts::TAU;

use jiff::civil::Time;

use super::stroke::{Pigment, Stroke};
use crate::scene::land::lens::Lens;
use crate::scene::models::Patch;

/// Each has the hours of one turn, and its length and its radius against the dial's.
const HANDS: [(f32, f32, f32); 2] = [(12.0, 0.55, 0.06), (1.0, 0.85, 0.042)];
/// The hands are at this share of the dial's distance, and so in front of it.
const IN_FRONT: f32 = 0.92;

pub fn hands(dial: &Patch, lens: &Lens, time: Time) -> [Stroke; 2] {
    let hours = time.duration_since(Time::midnight()).as_secs_f32() / 3600.0;
    HANDS.map(|(turn, length, radius)| {
        let (right, up) = (TAU * hours / turn).sin_cos();
        let (way, radius) = (dial.right * right + dial.up * up, radius * dial.up.length());
        let ends = [(dial.centre - 0.15 * way, radius), (dial.centre + length * way, 0.6 * radius)];
        Stroke { distance: IN_FRONT * dial.centre.z, ..Stroke::between(lens, ends, Pigment::Iron) }
    })
}
