//! Where the moon, the aurora and the horizon's blush are.

use glam::Vec2;

use crate::config::sections::Lighting;
use crate::random::Seed;

/// The moon makes a round of its place in this many seconds, this far to either side and up and down.
const ROUND_SECONDS: f64 = 1800.0;
pub const ROUND: Vec2 = Vec2::new(0.07, 0.025);
/// A low sun keeps closer to its shafts, which are painted.
const LOW_SUN_ROUND: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Heavens {
    /// The middle of the moon's round. Also where the light comes from when the moon is switched off.
    pub moon: Vec2,
    /// The x of the aurora's brightest part.
    pub aurora: f32,
    /// The x of the blush.
    pub blush: f32,
    /// From 0 at new moon, through 0.5 at full, to 1.
    pub moon_phase: f32,
    width: f32,
}

impl Heavens {
    pub fn new(seed: &Seed, width: f32) -> Self {
        let mut random = seed.stream("heavens", 0);
        let side = if random.chance(0.5) { -1.0 } else { 1.0 };
        let moon = Vec2::new(0.5 + side * random.between(0.14, 0.34), random.between(0.7, 0.86));
        Self {
            moon: moon * Vec2::new(width, 1.0),
            aurora: (0.5 - side * random.between(0.12, 0.28)) * width,
            blush: (0.5 - side * random.between(0.0, 0.3)) * width,
            moon_phase: 0.5 + random.around(0.36),
            width,
        }
    }

    /// Where the sun stands as it rises: under the moon's place, and just clear of the mountains.
    pub fn low_sun(&self) -> Vec2 {
        self.moon.with_y(0.66 + 0.3 * (self.moon.y - 0.7))
    }

    /// The middle of the moon's round, or the sun's.
    pub fn disc(&self, lighting: Lighting) -> Vec2 {
        if lighting == Lighting::Sunrise { self.low_sun() } else { self.moon }
    }

    /// The bottom left and the top right corner of all that the disc and its glare pass over.
    pub fn box_round_disc(&self, lighting: Lighting) -> (Vec2, Vec2) {
        const GLARE: f32 = 0.04;
        let reach = ROUND.with_x(ROUND.x * self.width.min(1.0)) + GLARE;
        (self.disc(lighting) - reach, self.disc(lighting) + reach)
    }

    /// Where the disc is after so many seconds. It sets out to the right from the top of its round, as a real one would.
    pub fn disc_after(&self, lighting: Lighting, seconds: f64) -> Vec2 {
        let angle = std::f32::consts::TAU * (seconds / ROUND_SECONDS).fract() as f32;
        let size = if lighting == Lighting::Sunrise { LOW_SUN_ROUND } else { 1.0 };
        self.disc(lighting) + size * ROUND * Vec2::new(angle.sin() * self.width.min(1.0), angle.cos())
    }
}

/// The seed of the landscape after this one: the next whose moon is elsewhere, so that it cannot burn in.
pub fn following(seed: &Seed) -> Seed {
    let moon = |seed: &Seed| Heavens::new(seed, 1.0).moon;
    let mut next = seed.next();
    for _ in 0..64 {
        if moon(&next).distance(moon(seed)) > 0.15 {
            break;
        }
        next = next.next();
    }
    next
}
