//! Snow with no landscape, for a see-through picture.

use super::EngineInputs;
use crate::config::Config;
use crate::import::LoadedConfig;
use crate::render::{BareLook, Flakes};
use crate::scene::LandscapeName;
use crate::scene::weather::Weather;
use crate::scene::{Plan, Scene};
use crate::sim::Simulation;

pub struct BareSnow {
    pub name: LandscapeName,
    pub config: Config,
    pub scene: Scene,
    pub weather: Weather,
    pub simulation: Simulation,
    pub look: BareLook,
    pub flakes: Flakes,
}

impl BareSnow {
    /// The engine's settings for a landscape, with all taken out but the snow and the air.
    pub fn loaded(inputs: &EngineInputs, name: &LandscapeName, tick: u64) -> LoadedConfig {
        let lit = inputs.config_for(&name.seed, inputs.calendar.at(tick));
        let mut config: Config = inputs.fitting(&lit.config);
        (config.terrain.ridges, config.cover.enabled, config.sky.moon) = (0, false, false);
        config.scenery.clear();
        LoadedConfig { config, sky: None, mask: None, slideshow: None, figures: Vec::new(), sprite: lit.sprite.clone() }
    }

    /// Its flakes are taken over from `before`, if there is one.
    pub fn new(
        inputs: &EngineInputs,
        loaded: LoadedConfig,
        name: &LandscapeName,
        tick: u64,
        before: Option<&Self>,
    ) -> Self {
        let (scene, weather) =
            (Scene::new(Plan::new(name, &loaded, inputs.screen.size)), Weather::new(&loaded.config, &name.seed));
        let before = before.map(|before| &before.simulation);
        let simulation = Simulation::new(&inputs.gpu, &scene, &loaded.config, tick, weather.at(tick), before);
        let look = BareLook::new(&inputs.gpu, inputs.screen, &loaded, &scene);
        Self {
            name: name.clone(),
            flakes: look.flakes(&loaded.config, &simulation),
            config: loaded.config,
            scene,
            weather,
            simulation,
            look,
        }
    }

    pub fn step(&self, inputs: &EngineInputs, encoder: &mut wgpu::CommandEncoder, tick: u64) {
        self.simulation.step(&inputs.gpu, encoder, tick, self.weather.at(tick));
    }
}
