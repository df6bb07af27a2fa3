//! The weather at any tick. It is a function of the clock alone, so no frame rate can change it.

use crate::clock::{Phase, TICKS_PER_SECOND, ticks_in};
use crate::config::Config;
use crate::geometry::smoothstep;
use crate::random::Seed;

/// A change of phase eases in over this many ticks.
const EASING: u64 = 10 * TICKS_PER_SECOND;
/// The wandering weather picks a new mood this often.
const MOOD_TICKS: u64 = 70 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub intensity: f32,
    pub wind: f32,
    pub gusts: f32,
    pub pellets: f32,
    pub thaw: f32,
}

impl Conditions {
    fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            intensity: mix(self.intensity, other.intensity),
            wind: mix(self.wind, other.wind),
            gusts: mix(self.gusts, other.gusts),
            pellets: mix(self.pellets, other.pellets),
            thaw: mix(self.thaw, other.thaw),
        }
    }
}

pub struct Weather {
    seed: Seed,
    plain: Conditions,
    wander: f32,
    /// Each phase with the tick at which it ends, `u64::MAX` for one that lasts.
    phases: Vec<(u64, Conditions)>,
}

impl Weather {
    pub fn new(config: &Config, seed: &Seed) -> Self {
        let plain = Conditions {
            intensity: config.snow.intensity,
            wind: config.wind.speed,
            gusts: config.wind.gusts,
            pellets: config.pellets.share,
            thaw: config.cover.thaw,
        };
        let phases = config.weather.iter().scan(0_u64, |end, phase| {
            *end = phase.r#for.map_or(u64::MAX, |duration| end.saturating_add(ticks_in(duration).max(1)));
            let conditions = Conditions {
                intensity: phase.intensity.unwrap_or(plain.intensity),
                wind: phase.wind.unwrap_or(plain.wind),
                gusts: phase.gusts.unwrap_or(plain.gusts),
                pellets: phase.pellets.unwrap_or(plain.pellets),
                thaw: phase.thaw.unwrap_or(plain.thaw),
            };
            Some((*end, conditions))
        });
        Self { seed: seed.clone(), plain, wander: config.wind.wander, phases: phases.collect() }
    }

    pub fn reconfigure(&mut self, config: &Config) {
        *self = Self::new(config, &self.seed);
    }

    pub fn at(&self, tick: u64) -> Conditions {
        let Some(&(cycle, _)) = self.phases.last() else {
            return self.wandering(tick);
        };
        // A weighted mean of the phases of the last ten seconds eases every change, however short the phases are.
        let weight_before = |moment: u64| smoothstep(1.0 - (tick - moment) as f32 / EASING as f32);
        let mut moment = tick.saturating_sub(EASING);
        let mut mean = None;
        loop {
            let (end, conditions) = self.phases[self.phases.partition_point(|(end, _)| *end <= moment % cycle)];
            let until = moment.saturating_add(end - moment % cycle).min(tick);
            let share = 1.0 - weight_before(moment) / weight_before(until).max(f32::MIN_POSITIVE);
            let blended = mean.map_or(conditions, |mean: Conditions| mean.towards(conditions, share));
            if until == tick {
                return blended;
            }
            (mean, moment) = (Some(blended), until);
        }
    }

    /// Moods from calm to flurry, around the plain settings. It starts at exactly those.
    fn wandering(&self, tick: u64) -> Conditions {
        let mood = |index: u64| {
            if index == 0 {
                return self.plain;
            }
            let mut random = self.seed.stream("weather", index as usize);
            let flurry = random.between(0.0, 0.5) + if index.is_multiple_of(2) { 0.0 } else { 0.5 };
            let mood = Conditions {
                intensity: self.plain.intensity * (0.4 + 0.8 * flurry).min(1.0),
                wind: self.plain.wind * (0.2 + 1.6 * flurry * random.between(0.5, 1.0)),
                gusts: self.plain.gusts * (0.3 + 2.2 * flurry * flurry),
                ..self.plain
            };
            self.plain.towards(mood, self.wander)
        };
        let index = tick / MOOD_TICKS;
        mood(index).towards(mood(index + 1), smoothstep(Phase::at(tick, MOOD_TICKS).fraction))
    }
}
