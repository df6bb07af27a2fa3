//! What a roof is covered with. It shows only before the snow.

use glam::{Vec2, Vec3};

use crate::random::Stream;
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// Weathered wood.
pub const SHINGLES: Paint = Paint::pale(0.035, 0.22);
pub const SLATES: Paint = Paint::pale(0.07, 0.05);

/// Across and down, in metres.
const PIECE: Vec2 = Vec2::new(0.3, 0.52);
/// Where each band of a piece starts and ends, its order, and its tone.
const BANDS: [[f32; 4]; 4] =
    [[0.0, 0.3, 0.1, 0.8], [0.3, 0.55, 0.3, 1.0], [0.55, 0.8, 0.55, 1.25], [0.8, 1.0, 0.85, 0.35]];

/// `slope`'s corners run from the ridge to the eaves and back.
pub fn cover(model: &mut Sculpture, slope: [Vec3; 4], paint: Paint, random: &Stream) {
    model.in_autumn(random, move |model, random| lay_courses(model, slope, paint, random));
}

/// The first snow lodges under each course's butts, so a dusted roof is striped.
fn lay_courses(model: &mut Sculpture, [ridge, eaves, _, far_ridge]: [Vec3; 4], paint: Paint, random: &mut Stream) {
    let (down, along, weather) = (eaves - ridge, far_ridge - ridge, Noise::new(random));
    let counts = (Vec2::new(along.length(), down.length()) / PIECE).ceil();
    for course in 0..counts.y as u32 {
        for piece in 0..=counts.x as u32 {
            let start = Vec2::new(piece as f32 - 0.5 * (course % 2) as f32, course as f32);
            let patch = weather.layered(start * Vec2::new(0.17, 0.2), 2);
            let (tone, slip) = (random.between(0.7, 1.3) * (1.0 + 0.4 * patch), random.normal(0.05));
            let moss = (2.5 * weather.layered(start * 0.23 + 40.0, 2) - 0.5).clamp(0.0, 1.0);
            let at = |across: f32, fall: f32| {
                let share = ((start + Vec2::new(across, fall + slip)) / counts).clamp(Vec2::ZERO, Vec2::ONE);
                ridge + along * share.x + down * share.y + Vec3::Y * (0.08 + 0.05 * fall)
            };
            let delay = 0.25 * patch + random.normal(0.05);
            for [from, to, order, light] in BANDS {
                let paint = Paint { gold: 0.07 * moss, snow: paint.snow * tone * light, ..paint.shaded(tone * light) };
                let corners = [at(0.0, from), at(0.95, from), at(0.95, to), at(0.0, to)];
                model.face(&corners, paint.in_order((order + delay).clamp(0.0, 1.0)));
            }
        }
    }
}
