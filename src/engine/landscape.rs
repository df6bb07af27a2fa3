//! One landscape with its snow: the scene, its simulation and its renderer.

use std::sync::Arc;

use super::{FrameTime, Timing};
use crate::config::Config;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::import::Setup;
use crate::random::Seed;
use crate::render::{DustPath, Renderer, Screen, Sprites};
use crate::scene::Scene;
use crate::scene::weather::Conditions;
use crate::sim::Simulation;

/// Where landscapes are shown, and with which settings.
#[derive(Clone)]
pub struct Stage {
    pub gpu: Gpu,
    pub screen: Screen,
    pub setup: Arc<Setup>,
}

impl Stage {
    /// Says so if the adapter cannot hold the whole flake pool. The engine then runs the largest that fits.
    pub fn check_pool(&self) -> Result<(), String> {
        let (wanted, fitting) = (self.setup.config.snow.count, self.fitting_config().snow.count);
        if fitting == wanted {
            return Ok(());
        }
        let Viewport { width, height } = self.screen.size;
        Err(format!(
            "snow.count = {wanted} is more than {} holds at {width}x{height}; the largest count that fits is {fitting}",
            self.gpu.name()
        ))
    }

    fn fitting_config(&self) -> Config {
        let mut config = self.setup.config.clone();
        config.snow.count = Simulation::largest_count(&self.gpu, &config, self.screen.size.world_width() as f32);
        config
    }
}

pub struct Landscape {
    pub scene: Scene,
    pub simulation: Simulation,
    /// These two are made when first drawn, which `inspect` never does.
    sprites: Option<Sprites>,
    renderer: Option<Renderer>,
}

impl Landscape {
    pub fn new(stage: &Stage, seed: &Seed, tick: u64, weather: Conditions) -> Self {
        let scene = Scene::new(seed, &stage.setup, stage.screen.size);
        let simulation = Simulation::new(&stage.gpu, &scene, &stage.fitting_config(), tick, weather, None);
        Self { scene, simulation, sprites: None, renderer: None }
    }

    /// Moves to another stage, keeping the flakes and the cover.
    pub(super) fn restage(&mut self, from: &Stage, to: &Stage, tick: u64, weather: Conditions) {
        self.renderer = None;
        self.sprites.take_if(|sprites| !sprites.suit(&to.setup));
        if from.screen.size != to.screen.size || !Scene::is_same_for(&from.setup, &to.setup) {
            self.scene = Scene::new(&self.scene.seed, &to.setup, to.screen.size);
        }
        self.simulation =
            Simulation::new(&to.gpu, &self.scene, &to.fitting_config(), tick, weather, Some(&self.simulation));
    }

    pub fn renderer(&mut self, stage: &Stage) -> (&mut Renderer, &Simulation) {
        let Stage { gpu, screen, setup } = stage;
        let sprites = self.sprites.get_or_insert_with(|| Sprites::new(gpu, &self.scene.seed, setup));
        let create = || Renderer::new(gpu, *screen, setup, &self.scene, &self.simulation, sprites, DustPath::Fastest);
        (self.renderer.get_or_insert_with(create), &self.simulation)
    }

    pub(super) fn draw(
        &mut self,
        stage: &Stage,
        encoder: &mut wgpu::CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        let (renderer, simulation) = self.renderer(stage);
        renderer.set_time(&stage.gpu, time.tick, time.blend);
        if time.timing == Timing::Exact {
            renderer.backdrop.expire();
        }
        renderer.draw(encoder, simulation, target);
    }
}
