//! A few crows or gulls that cross the sky, flapping and gliding.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::rhythm::{Episode, Rhythm};
use super::stroke::{Pigment, Stroke};
use crate::geometry::ramp;
use crate::random::Stream;
use crate::scene::land::layout::Layout;
use crate::scene::land::lens::Lens;
use crate::scene::land::nature::Birds;

/// Across the screen, in world units a second.
const SPEED: f32 = 0.075;
/// How far a flock straggles behind its leader, on the screen.
const STRAGGLE: f32 = 0.28;
/// They start and end this far past the screen's sides.
const OUT_OF_SIGHT: f32 = 0.05;
/// The seconds of empty sky, at the most, in a stretch that has a flock.
const PAUSE: f32 = 70.0;
/// They are turned this many radians from the eye, or their wings would be seen end on.
const YAW: f32 = 0.95;

pub fn flock(layout: &Layout, seconds: f64) -> Vec<Stroke> {
    let lens = layout.lens();
    let lasts = (lens.width + STRAGGLE + 2.0 * OUT_OF_SIGHT) / SPEED;
    let rhythm = Rhythm { name: "birds", every: lasts + PAUSE, lasts, chance: 0.75 };
    let Some(Episode { mut random, age }) = rhythm.episode(&layout.brief.seed, seconds) else { return Vec::new() };
    let (heading, distance) = (random.sign(), random.between(45.0, 70.0));
    let heights = [random.between(0.62, 0.8), random.between(0.68, 0.9)];
    let bird = |index: usize| {
        let behind = if index == 0 { 0.0 } else { random.between(0.02, STRAGGLE - 0.02) };
        let wandering = Vec2::from_angle(random.between(0.3, 0.6) * age + random.around(TAU)) * 0.008;
        let flown = SPEED * age - OUT_OF_SIGHT - behind;
        let height = heights[0] + (heights[1] - heights[0]) * flown / lens.width + random.around(0.3) * behind;
        let point = Vec2::new(lens.width / 2.0 + heading * (flown - lens.width / 2.0), height) + wandering;
        let position = lens.unproject(point, distance * random.between(0.9, 1.15));
        strokes(layout.nature.birds, lens, position, heading, age, &mut random)
    };
    let count = 3 + layout.brief.seed.stream("flock", (seconds / f64::from(rhythm.every)) as usize).below(7);
    (0..count).flat_map(bird).collect()
}

/// In metres. It flies along x, with a wing to each side in z.
fn strokes(birds: Birds, lens: &Lens, position: Vec3, heading: f32, age: f32, random: &mut Stream) -> [Stroke; 7] {
    const ARM: f32 = 0.23;
    const HAND: f32 = 0.3;
    // A gull is larger, and beats its wings more slowly.
    let (pigment, size, age) = match birds {
        Birds::Crows => (Pigment::Feathers, 1.0, age),
        Birds::Gulls => (Pigment::WhiteFeathers, 1.3, 0.65 * age),
    };
    let beat = TAU * random.between(2.4, 3.0) * age + random.around(TAU);
    let effort = ramp(-0.8, -0.3, (random.between(0.7, 1.1) * age + random.around(TAU)).sin());
    // The hand follows the arm, and the body rises as both come down.
    let (arm, hand) = (0.55 + effort * (0.75 * beat.sin() - 0.35), 0.95 * effort * (beat - 0.8).sin());
    let centre = position - Vec3::Y * 0.03 * effort * beat.sin();
    // Each is turned from its own line of sight, so that it looks the same all the way across.
    let turn = Quat::from_rotation_y(-YAW);
    let at = |offset: Vec3| centre + (turn * offset * size).with_z(0.0) * Vec3::new(heading, 1.0, 1.0);
    let stroke = |ends: [(Vec3, f32); 2]| Stroke::between(lens, ends.map(|(end, radius)| (at(end), radius)), pigment);
    let wing = |side: f32| {
        let wrist = Vec3::new(0.07, ARM * arm.sin(), side * ARM * arm.cos());
        let tip = wrist + Vec3::new(-0.09, HAND * hand.sin(), side * HAND * hand.cos());
        [stroke([(Vec3::X * 0.02, 0.055), (wrist, 0.055)]), stroke([(wrist, 0.055), (tip, 0.012)])]
    };
    let ([far_arm, far_hand], [near_arm, near_hand]) = (wing(1.0), wing(-1.0));
    let chest = (Vec3::X * 0.05, 0.06);
    let [head, back, tail] = [
        [chest, (Vec3::new(0.27, 0.01, 0.0), 0.02)],
        [chest, (Vec3::X * -0.16, 0.03)],
        [(Vec3::X * -0.16, 0.03), (Vec3::X * -0.32, 0.035)],
    ]
    .map(stroke);
    [far_arm, far_hand, head, back, tail, near_arm, near_hand]
}
