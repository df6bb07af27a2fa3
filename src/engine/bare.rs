//! Snow with no landscape, for a see-through picture.

use super::Stage;
use crate::config::Config;
use crate::import::Setup;
use crate::random::Seed;
use crate::render::BareFlakes;
use crate::scene::weather::Weather;
use crate::scene::{Plan, Scene};
use crate::sim::Simulation;

pub struct BareSnow {
    pub weather: Weather,
    pub simulation: Simulation,
    pub flakes: BareFlakes,
}

impl BareSnow {
    /// The stage's settings for a landscape, with all taken out but the snow and the air.
    pub fn setup(stage: &Stage, seed: &Seed, tick: u64) -> Setup {
        let lit = stage.setup_for(seed, stage.calendar.at(tick));
        let mut config: Config = stage.fitting(&lit.config);
        (config.terrain.ridges, config.cover.enabled, config.sky.moon) = (0, false, false);
        config.scenery.clear();
        Setup { config, sky: None, mask: None, figures: Vec::new(), sprite: lit.sprite.clone() }
    }

    /// Its flakes are taken over from `before`, if there is one.
    pub fn new(stage: &Stage, setup: &Setup, seed: &Seed, tick: u64, has_halos: bool, before: Option<&Self>) -> Self {
        let (scene, weather) =
            (Scene::new(Plan::new(seed, setup, stage.screen.size)), Weather::new(&setup.config, seed));
        let before = before.map(|before| &before.simulation);
        let simulation = Simulation::new(&stage.gpu, &scene, &setup.config, tick, weather.at(tick), before);
        let flakes = BareFlakes::new(&stage.gpu, stage.screen, setup, &scene, &simulation, has_halos);
        Self { weather, simulation, flakes }
    }

    pub fn step(&self, stage: &Stage, tick: u64) {
        self.simulation.step(&stage.gpu, tick, self.weather.at(tick));
    }
}
