//! Where landscapes are shown, and with which settings.

use std::sync::Arc;

use jiff::civil::DateTime;

use crate::almanac::{self, Calendar};
use crate::config::Config;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::import::Setup;
use crate::random::Seed;
use crate::render::Screen;
use crate::sim::Simulation;

#[derive(Clone)]
pub struct Stage {
    pub gpu: Gpu,
    pub screen: Screen,
    pub setup: Arc<Setup>,
    pub calendar: Calendar,
}

impl Stage {
    pub fn new(gpu: &Gpu, screen: Screen, setup: Arc<Setup>) -> Self {
        Self { gpu: gpu.clone(), screen, setup, calendar: Calendar::Real }
    }

    /// The settings of one landscape: the stage's, under the light that is chosen for it if they leave that open.
    pub fn setup_for(&self, seed: &Seed, now: DateTime) -> Arc<Setup> {
        let light = almanac::chosen_light(&self.setup.config, seed, now);
        light.map_or_else(|| self.setup.clone(), |light| Arc::new(self.setup.under(light)))
    }

    /// The same with the slideshow's photo of this number, or the next that can be read, and with the number of that.
    pub fn setup_showing(&self, seed: &Seed, slide: usize, now: DateTime) -> (Arc<Setup>, usize) {
        let setup = self.setup_for(seed, now);
        setup.slide(slide).map_or((setup.clone(), slide), |slide| (Arc::new(setup.showing(&slide)), slide.number))
    }

    /// Says so if the adapter cannot hold the whole flake pool. The engine then runs the largest that fits.
    pub fn check_pool(&self) -> Result<(), String> {
        let (wanted, fitting) = (self.setup.config.snow.count, self.fitting(&self.setup.config).snow.count);
        if fitting == wanted {
            return Ok(());
        }
        let Viewport { width, height } = self.screen.size;
        Err(format!(
            "snow.count = {wanted} is more than {} holds at {width}x{height}; the largest count that fits is {fitting}",
            self.gpu.name()
        ))
    }

    pub(super) fn fitting(&self, config: &Config) -> Config {
        let mut config = config.clone();
        config.snow.count = Simulation::largest_count(&self.gpu, &config, self.screen.size.world_width() as f32);
        config
    }
}
