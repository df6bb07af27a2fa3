//! Snow with no landscape, for a see-through picture.

use super::Stage;
use super::looping::{Loop, Snowing};
use crate::config::Config;
use crate::import::Setup;
use crate::random::Seed;
use crate::render::{BareLook, Flakes};
use crate::scene::weather::Weather;
use crate::scene::{Plan, Scene};
use crate::sim::Simulation;

pub struct BareSnow {
    pub config: Config,
    pub scene: Scene,
    pub weather: Weather,
    pub simulation: Simulation,
    pub look: BareLook,
    pub flakes: Flakes,
}

impl BareSnow {
    /// The stage's settings for a landscape, with all taken out but the snow and the air.
    pub fn setup(stage: &Stage, seed: &Seed, tick: u64) -> Setup {
        let lit = stage.setup_for(seed, stage.calendar.at(tick));
        let mut config: Config = stage.fitting(&lit.config);
        (config.terrain.ridges, config.cover.enabled, config.sky.moon) = (0, false, false);
        config.scenery.clear();
        Setup { config, sky: None, mask: None, slideshow: None, figures: Vec::new(), sprite: lit.sprite.clone() }
    }

    /// Its flakes are taken over from `before`, if there is one.
    pub fn new(stage: &Stage, setup: Setup, seed: &Seed, tick: u64, before: Option<&Self>) -> Self {
        let (scene, weather) =
            (Scene::new(Plan::new(seed, &setup, stage.screen.size)), Weather::new(&setup.config, seed));
        let before = before.map(|before| &before.simulation);
        let simulation = Simulation::new(&stage.gpu, &scene, &setup.config, tick, weather.at(tick), before);
        let look = BareLook::new(&stage.gpu, stage.screen, &setup, &scene);
        Self { flakes: look.flakes(&setup.config, &simulation), config: setup.config, scene, weather, simulation, look }
    }

    /// A loop of the same snow, which starts at `tick`.
    pub fn looped(&self, stage: &Stage, tick: u64, ticks: u64, progress: impl FnMut()) -> anyhow::Result<Loop> {
        let Self { config, scene, weather, simulation, look, .. } = self;
        let snowing = Snowing { gpu: &stage.gpu, config: config.clone(), scene, weather };
        let cohorts = snowing.cohorts(simulation, tick, ticks, progress)?;
        Ok(Loop::new(cohorts, weather.clone(), tick, ticks, |cohort| look.flakes(config, cohort)))
    }

    pub fn step(&self, stage: &Stage, tick: u64) {
        self.simulation.step(&stage.gpu, tick, self.weather.at(tick));
    }
}
