//! When things happen.

use crate::random::{Seed, Stream};

/// Something that may happen once in each stretch of time, and is over by its end.
pub struct Episode {
    /// The same numbers for as long as it lasts.
    pub random: Stream,
    /// Seconds since it began.
    pub age: f32,
}

/// How often an episode comes.
pub struct Rhythm {
    pub name: &'static str,
    /// The seconds of a stretch, and the most that an episode takes.
    pub every: f32,
    pub lasts: f32,
    pub chance: f64,
}

impl Rhythm {
    /// A new landscape starts quietly, for this many seconds.
    const LULL: f32 = 4.0;

    pub fn episode(&self, seed: &Seed, seconds: f64) -> Option<Episode> {
        let stretch = f64::from(self.every);
        let mut random = seed.stream(self.name, (seconds / stretch) as usize);
        let age = (seconds % stretch) as f32 - random.between(Self::LULL, self.every - self.lasts);
        (random.chance(self.chance) && (0.0..self.lasts).contains(&age)).then_some(Episode { random, age })
    }
}

/// A swing from -1 to 1 and back in `period` seconds, which is `start` of the way through at time 0.
pub fn swing(seconds: f64, period: f32, start: f32) -> f32 {
    (std::f32::consts::TAU * ((seconds / f64::from(period)).fract() as f32 + start)).sin()
}
