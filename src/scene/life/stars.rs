//! The bright stars, which twinkle, and the rare meteor.

use glam::Vec2;

use super::rhythm::{Episode, Rhythm, swing};
use super::stroke::{Pigment, Stroke};
use crate::geometry::ramp;
use crate::random::Seed;
use crate::scene::Scene;
use crate::scene::land::lens::FARTHEST;

/// For each world unit of the screen's width.
const STARS_PER_UNIT: f32 = 34.0;
const RADIUS: f32 = 0.0011;
/// They come out between these heights.
const CLEAR_AIR: [f32; 2] = [0.45, 0.8];
/// The share of its light by which a star wavers.
const TWINKLE: f32 = 0.3;
const METEORS: Rhythm = Rhythm { name: "meteor", every: 110.0, lasts: 0.9, chance: 0.5 };

struct Star {
    point: Vec2,
    brightness: f32,
    warmth: f32,
    /// Of its two waverings, in seconds.
    periods: [f32; 2],
}

pub struct Stars {
    seed: Seed,
    width: f32,
    stars: Vec<Star>,
}

impl Stars {
    pub fn new(scene: &Scene) -> Self {
        let mut random = scene.seed.stream("stars", 0);
        let star = |_| {
            let point = Vec2::new(random.between(0.0, scene.width), random.between(CLEAR_AIR[0], 1.0));
            Star {
                point,
                brightness: (0.25 + 0.6 * random.between(0.0, 1.0).powi(3)) * ramp(CLEAR_AIR[0], CLEAR_AIR[1], point.y),
                warmth: random.between(0.0, 1.0),
                periods: [random.between(0.7, 1.3), random.between(2.0, 5.0)],
            }
        };
        let stars = (0..(STARS_PER_UNIT * scene.width) as u32).map(star).collect();
        Self { seed: scene.seed.clone(), width: scene.width, stars }
    }

    pub fn strokes(&self, seconds: f64, moon: Option<Vec2>) -> impl Iterator<Item = Stroke> {
        let stroke = move |star: &Star| {
            let [quick, slow] = star.periods.map(|period| swing(seconds, period, star.warmth));
            let glare = moon.map_or(0.0, |moon| ramp(0.42, 0.08, moon.distance(star.point)));
            let light = star.brightness * (1.0 + TWINKLE * (0.4 * quick + 0.6 * slow)) * (1.0 - glare);
            Stroke::blot(star.point, RADIUS, FARTHEST, Pigment::Starlight(star.warmth), light)
        };
        self.stars.iter().map(stroke).chain(self.meteor(seconds))
    }

    fn meteor(&self, seconds: f64) -> Option<Stroke> {
        const TAIL: f32 = 0.45;
        let Episode { mut random, age } = METEORS.episode(&self.seed, seconds)?;
        let start = Vec2::new(random.between(0.2, 0.8) * self.width, random.between(0.86, 0.98));
        let run = Vec2::from_angle(-random.between(0.35, 0.9)) * Vec2::new(random.sign(), 1.0);
        let (run, share) = (run * random.between(0.2, 0.32), age / METEORS.lasts);
        Some(Stroke {
            ends: [(share - TAIL).max(0.0), share].map(|share| start + run * share),
            radii: [0.0, 1.2 * RADIUS],
            distance: FARTHEST,
            softness: 0.6,
            pigment: Pigment::Starlight(0.4),
            opacity: ramp(0.0, 0.35, share) * ramp(1.0, 0.6, share),
        })
    }
}
