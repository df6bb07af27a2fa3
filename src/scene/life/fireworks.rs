//! The minute of fireworks after a countdown. Every light swells and fades, so nothing flashes.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::stroke::{Pigment, Stroke};
use crate::geometry::ramp;
use crate::random::{Seed, Stream};
use crate::scene::land::lens::{FOCAL_LENGTH, Lens};

/// In seconds: the whole display, the time from one rocket to the next, a rocket's climb and its burst.
pub const DISPLAY: f32 = 60.0;
const INTERVAL: f32 = 0.8;
const CLIMB: f32 = 1.3;
const BURST: f32 = 3.6;
/// In metres. They rise behind the near land, and before the mountains.
const DISTANCE: f32 = 900.0;
const SPARKS: u32 = 110;
/// A spark's trail is drawn as this many strokes, each as long as it flies in so many seconds.
const TRAIL: (u32, f32) = (3, 0.13);
/// The air takes a spark's speed at this rate, and then it sinks this many world units a second.
const DRAG: f32 = 1.9;
const SINKING: f32 = 0.028;
const GOLD: Vec3 = Vec3::new(1.0, 0.72, 0.32);
const COLORS: [Vec3; 6] = [
    GOLD,
    GOLD,
    Vec3::new(1.0, 0.3, 0.3),
    Vec3::new(0.4, 1.0, 0.6),
    Vec3::new(0.5, 0.7, 1.0),
    Vec3::new(1.0, 0.5, 0.9),
];
/// Reflections are drawn this much shorter than they would be, or the hill would hide them.
const FORESHORTENING: f32 = 0.5;
const MIRRORED: f32 = 0.45;

/// `lens` is None if there is no land. `seconds` are those since the countdown ended.
pub fn strokes(seed: &Seed, width: f32, lens: Option<&Lens>, seconds: f32) -> Vec<Stroke> {
    let last = ((DISPLAY - CLIMB - BURST) / INTERVAL) as usize - 1;
    let aloft = ((seconds - CLIMB - BURST) / INTERVAL - 1.0) as usize..=last.min((seconds / INTERVAL) as usize);
    aloft.flat_map(|number| rocket(seed.stream("rocket", number), number, width, lens, seconds)).collect()
}

fn rocket(mut random: Stream, number: usize, width: f32, lens: Option<&Lens>, seconds: f32) -> Vec<Stroke> {
    const GOLDEN_RATIO: f32 = 0.618_034;
    let age = seconds - INTERVAL * (number as f32 + random.between(0.0, 0.8)) - CLIMB;
    let shore = lens.map_or(0.0, |lens| lens.horizon - lens.eye * FOCAL_LENGTH / DISTANCE);
    let centre =
        Vec2::new(width * (0.1 + 0.8 * (0.3 + number as f32 * GOLDEN_RATIO).fract()), random.between(0.64, 0.86));
    let (radius, color) = (random.between(0.11, 0.2) * width.min(1.0).sqrt(), COLORS[random.below(COLORS.len())]);
    let spark = |ends: [Vec2; 2], radii: [f32; 2], color: Vec3, opacity: f32| {
        let pigment = if lens.is_some() { Pigment::Spark(color) } else { Pigment::SkySpark(color) };
        Stroke { ends, radii, distance: DISTANCE, softness: 0.7, pigment, opacity }
    };
    let launch = Vec2::new(centre.x + random.around(0.06), shore);
    let climbed = |age: f32| launch.lerp(centre, 1.0 - (age / CLIMB).clamp(-1.0, 0.0).powi(2));
    let mut strokes = vec![spark(
        [climbed(age - 0.22), climbed(age)],
        [0.0003, 0.0016],
        GOLD,
        ramp(-CLIMB, 0.3 - CLIMB, age) * ramp(0.1, -0.3, age),
    )];
    for index in (0..SPARKS).filter(|_| (0.0..BURST).contains(&age)) {
        // Evenly over a sphere, which is seen crowded at its rim.
        let latitude = (1.0 - 2.0 * (index as f32 + 0.5) / SPARKS as f32).acos();
        let way = Vec2::from_angle(index as f32 * GOLDEN_RATIO * TAU + random.around(0.1)) * latitude.min(PI).sin();
        let (reach, life) = (radius * random.between(0.9, 1.05), BURST * random.between(0.65, 1.0));
        let at = |age: f32| {
            centre + way * reach * (1.0 - (-DRAG * age.max(0.0)).exp())
                - Vec2::Y * SINKING * age.max(0.0).powf(1.5) / 2.0
        };
        for piece in 0..TRAIL.0 {
            let [tail, head] = [piece + 1, piece].map(|back| back as f32 / TRAIL.0 as f32);
            let ends = [tail, head].map(|back| at(age - back * TRAIL.0 as f32 * TRAIL.1));
            let opacity = ramp(0.0, 0.35, age) * ramp(life, 0.4 * life, age) * (1.0 - 0.75 * head);
            strokes.push(spark(
                ends,
                [tail, head].map(|back| 0.0021 - 0.0014 * back),
                color.lerp(Vec3::ONE, 0.35).lerp(color, head),
                opacity,
            ));
        }
    }
    let glow = ramp(0.0, 0.7, age) * ramp(BURST, 0.7, age);
    let mut lights = vec![Stroke { softness: 1.0, ..spark([centre; 2], [1.7 * radius; 2], color, 0.1 * glow) }];
    if lens.is_some() {
        let mirrored = |stroke: &Stroke| Stroke {
            ends: stroke.ends.map(|end| end.with_y(shore - FORESHORTENING * (end.y - shore))),
            radii: stroke.radii.map(|radius| 1.6 * radius),
            softness: 1.0,
            pigment: Pigment::MirroredSpark(color),
            opacity: MIRRORED * stroke.opacity,
            ..*stroke
        };
        let ground = centre.with_y(0.0);
        lights.push(Stroke::blot(ground.with_y(shore), 0.75, DISTANCE, Pigment::Sheen(color), 0.2 * glow));
        lights.push(Stroke {
            ends: [ground, ground.with_y(shore)],
            ..Stroke::blot(ground, 0.6 * radius, DISTANCE, Pigment::MirroredSpark(color), 0.16 * glow)
        });
        lights.extend(strokes.iter().map(mirrored));
    }
    lights.into_iter().chain(strokes).collect()
}
