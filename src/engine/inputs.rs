//! What an engine is given: a device, a screen, the settings, a calendar and workers.

use std::sync::Arc;

use jiff::civil::DateTime;

use crate::almanac::{self, Calendar};
use crate::config::Config;
use crate::config::sections::{Festive, QualityLevel};
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::import::LoadedConfig;
use crate::random::Seed;
use crate::render::{Quality, Screen};
use crate::scene::land::baked::LandMaker;
use crate::scene::scenery::Box2;
use crate::scene::winter::Winter;
use crate::sim::Simulation;
use crate::workers::Workers;

#[derive(Clone)]
pub struct EngineInputs {
    pub gpu: Gpu,
    pub screen: Screen,
    pub loaded: Arc<LoadedConfig>,
    pub calendar: Calendar,
    pub workers: Workers,
    /// Without one the workers make the land.
    pub land_maker: Option<LandMaker>,
    /// Frames are drawn at no higher a quality than this, whatever the settings say.
    pub quality_cap: QualityLevel,
    /// Whether the season "auto" may be anything but winter, as it may in a live run.
    pub has_seasons: bool,
    /// If the picture spans several, the part that each shows, in shares of it.
    pub monitors: Vec<Box2>,
}

impl EngineInputs {
    pub fn new(gpu: &Gpu, screen: Screen, loaded: Arc<LoadedConfig>, workers: Workers) -> Self {
        Self {
            gpu: gpu.clone(),
            screen,
            loaded,
            calendar: Calendar::Real,
            workers,
            land_maker: None,
            quality_cap: QualityLevel::High,
            has_seasons: false,
            monitors: Vec::new(),
        }
    }

    /// The level that the settings ask for on this adapter.
    pub fn chosen_quality(&self) -> QualityLevel {
        self.loaded.config.display.quality.unwrap_or(Quality::level_for(self.gpu.kind))
    }

    /// The cap leaves the samples alone, as they cost a frame nothing.
    pub fn quality(&self) -> Quality {
        let chosen = self.chosen_quality();
        Quality::of(chosen.min(self.quality_cap)).painting_as(Quality::of(chosen))
    }

    pub fn config_for(&self, seed: &Seed, now: DateTime) -> Arc<LoadedConfig> {
        config_for(&self.loaded, seed, now)
    }

    /// The same with the slideshow's photo of this number, or the next that can be read, and with the number of that.
    pub fn config_showing(&self, seed: &Seed, slide: usize, now: DateTime) -> (Arc<LoadedConfig>, usize) {
        let loaded = self.config_for(seed, now);
        loaded.slide(slide).map_or((loaded.clone(), slide), |slide| (Arc::new(loaded.showing(&slide)), slide.number))
    }

    /// How a landscape with this seed and these settings opens.
    pub fn winter_for(&self, seed: &Seed, config: &Config) -> Winter {
        let is_free = self.has_seasons && config.general.seed.is_none() && config.snow.count > 0;
        Winter::new(config, is_free && seed.stream("season", 0).chance(0.5))
    }

    /// Says so if the adapter cannot hold the whole flake pool. The engine then runs the largest that fits.
    pub fn check_pool(&self) -> Result<(), String> {
        let (wanted, fitting) = (self.loaded.config.snow.count, self.fitting(&self.loaded.config).snow.count);
        if fitting == wanted {
            return Ok(());
        }
        let Viewport { width, height } = self.screen.size;
        Err(format!(
            "snow.count = {wanted} is more than {} holds at {width}x{height}; the largest count that fits is {fitting}",
            self.gpu.name()
        ))
    }

    pub fn fitting(&self, config: &Config) -> Config {
        let mut config = config.clone();
        config.snow.count = Simulation::largest_count(&self.gpu, &config, self.screen.size.world_width() as f32);
        config
    }
}

/// The settings of one landscape: these, under the light that is chosen for it if they leave that open,
/// and with the festive lights as the date has them.
pub fn config_for(loaded: &Arc<LoadedConfig>, seed: &Seed, now: DateTime) -> Arc<LoadedConfig> {
    let light = almanac::chosen_light(&loaded.config, seed, now);
    let mut loaded = light.map_or_else(|| loaded.clone(), |light| Arc::new(loaded.under(light)));
    if loaded.config.scene.festive == Festive::December {
        let is_festive = almanac::is_festive(&loaded.config, now);
        Arc::make_mut(&mut loaded).config.scene.festive = if is_festive { Festive::Always } else { Festive::Never };
    }
    loaded
}
