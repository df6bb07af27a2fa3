//! The weather at any tick. It is a function of the clock, and of the ticks of a first snow,
//! so no frame rate can change it.

use super::winter::Winter;
use crate::clock::{Phase, TICKS_PER_SECOND, ticks_in};
use crate::config::Config;
use crate::geometry::smoothstep;
use crate::random::Seed;

/// A change of phase eases in over this many ticks.
const EASING: u64 = 10 * TICKS_PER_SECOND;
/// The wandering weather picks a new mood this often.
const MOOD_TICKS: u64 = 70 * TICKS_PER_SECOND;
/// Clouds answer to the snow from this many ticks ago to this many ahead, so that they gather first and never hurry.
const CLOUD_FORESIGHT: [u64; 2] = [10 * TICKS_PER_SECOND, 30 * TICKS_PER_SECOND];
/// The wind in which clouds go at half their greatest speed.
const BREEZE: f32 = 0.06;

/// The moment that a frame shows, and what the sky and the land need to know of its weather.
pub struct Outlook {
    pub tick: u64,
    /// How far the moment lies from the tick before to this one.
    pub blend: f32,
    /// The same moment since tick 0. It is exact to a microsecond for a century.
    pub seconds: f64,
    pub conditions: Conditions,
    /// The mean intensity round about now.
    pub coming_snow: f32,
    /// How far the clouds have gone to the right, in seconds at their greatest speed.
    pub wind_run: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub intensity: f32,
    pub wind: f32,
    pub gusts: f32,
    pub pellets: f32,
    pub thaw: f32,
    /// How far winter has come, from 0 to 1.
    pub snowed: f32,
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
            snowed: self.snowed,
        }
    }
}

#[derive(Clone)]
pub struct Weather {
    pub winter: Winter,
    /// With no land to snow in, it is always winter.
    pub has_land: bool,
    seed: Seed,
    plain: Conditions,
    wander: f32,
    /// Each phase with the tick at which it ends, `u64::MAX` for one that lasts.
    phases: Vec<(u64, Conditions)>,
    /// Keeps the clouds where they were when the settings changed.
    head_start: f64,
}

impl Weather {
    pub fn new(config: &Config, seed: &Seed) -> Self {
        let plain = Conditions {
            intensity: config.snow.intensity,
            wind: config.wind.speed,
            gusts: config.wind.gusts,
            pellets: config.pellets.share,
            thaw: config.cover.thaw,
            snowed: 1.0,
        };
        let phases = config.weather.iter().scan(0_u64, |end, phase| {
            *end = phase.r#for.map_or(u64::MAX, |duration| end.saturating_add(ticks_in(duration).max(1)));
            let conditions = Conditions {
                intensity: phase.intensity.unwrap_or(plain.intensity),
                wind: phase.wind.unwrap_or(plain.wind),
                gusts: phase.gusts.unwrap_or(plain.gusts),
                pellets: phase.pellets.unwrap_or(plain.pellets),
                thaw: phase.thaw.unwrap_or(plain.thaw),
                ..plain
            };
            Some((*end, conditions))
        });
        Self {
            winter: Winter::new(config, false),
            has_land: false,
            seed: seed.clone(),
            plain,
            wander: config.wind.wander,
            phases: phases.collect(),
            head_start: 0.0,
        }
    }

    pub fn reconfigure(&mut self, config: &Config, tick: u64) {
        let run_so_far = self.wind_run(tick as f64);
        *self = Self { winter: self.winter.under(config), has_land: self.has_land, ..Self::new(config, &self.seed) };
        self.head_start = run_so_far - self.wind_run(tick as f64);
    }

    pub fn outlook(&self, tick: u64, blend: f32) -> Outlook {
        let ticks = (tick as f64 + f64::from(blend) - 1.0).max(0.0);
        let [behind, ahead] = CLOUD_FORESIGHT;
        let probes =
            (0..behind + ahead).step_by(EASING as usize / 2).map(|later| (tick + later).saturating_sub(behind));
        let intensities: Vec<f32> = probes.map(|probe| self.at(probe).intensity).collect();
        Outlook {
            tick,
            blend,
            seconds: ticks / TICKS_PER_SECOND as f64,
            conditions: self.at(tick),
            coming_snow: intensities.iter().sum::<f32>() / intensities.len() as f32,
            wind_run: self.wind_run(ticks),
        }
    }

    /// Clouds are too high to feel moods and gusts, which leaves a sum that can be taken at once for any time.
    fn wind_run(&self, ticks: f64) -> f64 {
        let speed = |conditions: Conditions| f64::from(conditions.wind / (conditions.wind.abs() + BREEZE));
        let within_cycle = |until: f64| -> f64 {
            let starts = [0].into_iter().chain(self.phases.iter().map(|&(end, _)| end));
            let run = |(start, &(end, phase)): (u64, &(u64, Conditions))| {
                speed(phase) * (until.min(end as f64) - start as f64).max(0.0)
            };
            starts.zip(&self.phases).map(run).sum()
        };
        let run = match self.phases.last().map(|&(cycle, _)| cycle as f64) {
            Some(cycle) => (ticks / cycle).floor() * within_cycle(cycle) + within_cycle(ticks % cycle),
            None => speed(self.plain) * ticks,
        };
        self.head_start + run / TICKS_PER_SECOND as f64
    }

    /// Lets the snow of a tick fall on the land, which changes no further than the stage `reach`.
    pub fn advance(&mut self, tick: u64, reach: f32) {
        self.winter.advance(self.in_winter_at(tick).intensity, reach);
    }

    pub fn at(&self, tick: u64) -> Conditions {
        let in_winter = self.in_winter_at(tick);
        if !self.has_land {
            return in_winter;
        }
        Conditions { intensity: in_winter.intensity * self.winter.onset(), snowed: self.winter.snowed(), ..in_winter }
    }

    fn in_winter_at(&self, tick: u64) -> Conditions {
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
