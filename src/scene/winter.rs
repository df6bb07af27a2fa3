//! How far winter has come to a landscape. The snow that falls brings it on.

use crate::clock::ticks_in;
use crate::config::Config;
use crate::config::sections::Season;
use crate::geometry::ramp;

/// Each stretch of stages has the stage at which it ends, and its share of the time. The eye sees them pass evenly.
const PACE: [(f32, f32); 5] = [(0.12, 0.06), (0.27, 0.19), (0.42, 0.25), (0.6, 0.25), (1.0, 0.25)];
/// The snowfall that takes `scene.snow_in`: its flakes, and its mean intensity in wandering weather.
const USUAL_FLAKES: f32 = 11_000.0;
const USUAL_INTENSITY: f32 = 0.8;
/// Most flakes that a larger pool adds are far or fine, so the snow that they bring grows only by this power.
const POOL_POWER: f32 = 0.4;
/// The fall starts at this share of its intensity, and thickens over this share of the time.
const FIRST_FLAKES: f32 = 0.15;
const THICKENING: f32 = 0.14;

#[derive(Clone, Copy, Debug)]
pub struct Winter {
    /// From 0 for bare land to 1.
    snowed: f64,
    is_coming: bool,
    /// The share of `scene.snow_in` that has passed, whatever has fallen.
    age: f64,
    /// `scene.season` and `scene.snowed`, as they last were.
    asked: (Option<Season>, Option<f32>),
    ticks: f64,
    heaviness: f32,
}

impl Winter {
    /// `would_open_bare` is what "auto" has chosen.
    pub fn new(config: &Config, would_open_bare: bool) -> Self {
        let scene = &config.scene;
        let opens_bare = scene.season.map_or(would_open_bare, |season| season == Season::FirstSnow);
        Self {
            snowed: scene.snowed.unwrap_or(if opens_bare { 0.0 } else { 1.0 }).into(),
            is_coming: opens_bare && scene.snowed.is_none(),
            age: 0.0,
            asked: (scene.season, scene.snowed),
            ticks: ticks_in(scene.snow_in) as f64,
            heaviness: (config.snow.count as f32 / USUAL_FLAKES).powf(POOL_POWER),
        }
    }

    /// It keeps its stage, unless the settings now ask for another. A first snow goes on from a stage that was held.
    pub fn under(self, config: &Config) -> Self {
        let new = Self::new(config, self.is_passing());
        if new.asked == self.asked {
            Self { ticks: new.ticks, heaviness: new.heaviness, ..self }
        } else if new.is_coming && self.snowed < 1.0 {
            Self { snowed: self.snowed, age: if self.is_coming { self.age } else { 1.0 }, ..new }
        } else {
            new
        }
    }

    pub fn snowed(&self) -> f32 {
        self.snowed as f32
    }

    /// Whether the land has yet to change.
    pub fn is_passing(&self) -> bool {
        self.is_coming && self.snowed() < 1.0
    }

    /// The share of the weather's snow that falls.
    pub fn onset(&self) -> f32 {
        if self.is_coming { FIRST_FLAKES + (1.0 - FIRST_FLAKES) * ramp(0.0, THICKENING, self.age as f32) } else { 1.0 }
    }

    /// A tick of snow at this intensity. It waits at the stage `reach`.
    pub fn advance(&mut self, intensity: f32, reach: f32) {
        let starts = [0.0].into_iter().chain(PACE.map(|(end, _)| end));
        let stretch = starts.zip(PACE).find(|&(_, (end, _))| self.snowed() < end);
        self.age += 1.0 / self.ticks;
        if let Some((start, (end, share))) = stretch.filter(|_| self.is_coming) {
            let fallen = self.heaviness * intensity / USUAL_INTENSITY;
            let gain = f64::from(fallen * (end - start) / share) / self.ticks;
            self.snowed = (self.snowed + gain).min(reach.into()).max(self.snowed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::weather::Weather;
    use crate::testing::{SECOND, config, seed};

    fn seconds_to_reach(stage: f32, settings: &str) -> Option<u64> {
        let mut weather = Weather::new(&config(settings), &seed("7"));
        weather.winter = Winter::new(&config(&format!("scene.season=first-snow; {settings}")), false);
        let is_there = |&tick: &u64| {
            weather.advance(tick, 1.0);
            weather.winter.snowed() >= stage
        };
        (0..900 * SECOND).find(is_there).map(|tick| tick / SECOND)
    }

    #[test]
    fn the_land_whitens_in_step_with_what_has_fallen() {
        let usual = seconds_to_reach(1.0, "").unwrap();
        assert!((210..280).contains(&usual), "{usual}");
        assert!(seconds_to_reach(0.12, "").unwrap() < 20);
        assert!(seconds_to_reach(1.0, "preset=blizzard").unwrap() < 2 * usual / 3);
        assert!((4..=5).contains(&seconds_to_reach(1.0, "scene.snow_in=6").unwrap()));
        assert_eq!(seconds_to_reach(0.001, "snow.intensity=0"), None);
    }

    #[test]
    fn it_waits_for_its_paintings_and_keeps_its_stage_through_a_reload() {
        let mut winter = Winter::new(&config("scene.snow_in=1"), true);
        (0..600).for_each(|_| winter.advance(1.0, 0.42));
        let stage_under = |settings| winter.under(&config(settings)).snowed();
        assert_eq!(["preset=dusk; seed=7", "scene.season=first-snow"].map(stage_under), [0.42; 2]);
        assert_eq!(["scene.season=winter", "scene.snowed=0.1"].map(stage_under), [1.0, 0.1]);
    }
}
