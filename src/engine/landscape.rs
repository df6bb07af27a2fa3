//! One landscape with its snow: the scene, its simulation, its painting and its renderer.

use std::sync::Arc;

use super::{FrameTime, Now, Timing};
use crate::config::Config;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::import::Setup;
use crate::random::Seed;
use crate::render::{DustPath, Easel, Pace, Parts, Renderer, Screen, Sprites, Subject, Task};
use crate::scene::{Plan, Scene};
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
    pace: Pace,
    /// False once the adapter has failed to paint the land.
    has_land: bool,
    /// These are made when first needed, which for `inspect` is never.
    easel: Option<Easel>,
    sprites: Option<Sprites>,
    renderer: Option<Renderer>,
}

impl Landscape {
    pub fn new(stage: &Stage, seed: &Seed, now: Now, pace: Pace) -> Self {
        let scene = Scene::new(Plan::new(seed, &stage.setup, stage.screen.size));
        let simulation = Simulation::new(&stage.gpu, &scene, &stage.fitting_config(), now.tick, now.weather, None);
        Self { scene, simulation, pace, has_land: true, easel: None, sprites: None, renderer: None }
    }

    /// Moves to another stage, keeping the flakes, the cover and whatever else has not changed.
    pub fn restage(&mut self, stage: &Stage, now: Now) {
        self.renderer = None;
        self.sprites.take_if(|sprites| !sprites.suit(&stage.setup));
        let plan = Plan::new(&self.scene.seed, &stage.setup, stage.screen.size);
        let plan = if self.has_land { plan } else { plan.bare() };
        if plan != self.scene.plan {
            self.scene = Scene::new(plan);
        }
        if let Some(easel) = &mut self.easel {
            easel.change_to(Subject::new(stage.screen.size, &stage.setup, &self.scene), self.pace);
        }
        let before = Some(&self.simulation);
        self.simulation =
            Simulation::new(&stage.gpu, &self.scene, &stage.fitting_config(), now.tick, now.weather, before);
    }

    /// From now on someone is watching it.
    pub(super) fn go_live(&mut self) {
        self.pace = Pace::InStages;
    }

    pub fn is_presentable(&self) -> bool {
        self.easel.as_ref().is_some_and(Easel::is_presentable)
    }

    pub fn is_finished(&self) -> bool {
        self.easel.as_ref().is_some_and(Easel::is_finished)
    }

    pub fn easel(&mut self, stage: &Stage) -> &mut Easel {
        let subject = || Subject::new(stage.screen.size, &stage.setup, &self.scene);
        self.easel.get_or_insert_with(|| Easel::new(&stage.gpu, subject(), self.pace))
    }

    /// Does one job of painting, if there is one that need not be waited for.
    pub(super) fn paint_a_little(&mut self, stage: &Stage, now: Now) -> Option<Task> {
        // A fade costs a frame as much as a job does, and the next painting has to wait for it anyway.
        let edition = self.easel(stage).edition();
        if self.renderer.as_ref().is_some_and(|renderer| renderer.is_behind(edition)) {
            return None;
        }
        let painted = self.easel(stage).paint_if_ready();
        painted.unwrap_or_else(|error| self.give_up_land(stage, now, &error))
    }

    pub(super) fn finish_painting(&mut self, stage: &Stage, now: Now) {
        while !self.easel(stage).is_finished() {
            if let Err(error) = self.easel(stage).paint() {
                self.give_up_land(stage, now, &error);
            }
            // Waiting keeps the driver's queue short. Whoever reads the picture hears of a failure.
            stage.gpu.finish().ok();
        }
    }

    fn give_up_land(&mut self, stage: &Stage, now: Now, error: &anyhow::Error) -> Option<Task> {
        if std::mem::replace(&mut self.has_land, false) {
            let cause = format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ");
            log::warn!("{} cannot paint the land, so the hill stands alone: {cause}", stage.gpu.name());
            self.easel = None;
            self.restage(stage, now);
        }
        None
    }

    /// A renderer of its own, beside the one that draws the landscape's frames.
    pub fn new_renderer(&mut self, stage: &Stage, path: DustPath) -> Renderer {
        let Stage { gpu, screen, setup } = stage;
        let Self { scene, simulation, pace, easel, sprites, .. } = self;
        let sprites = sprites.get_or_insert_with(|| Sprites::new(gpu, &scene.seed, setup));
        let easel = easel.get_or_insert_with(|| Easel::new(gpu, Subject::new(screen.size, setup, scene), *pace));
        Renderer::new(&Parts { gpu, screen: *screen, setup, scene, simulation, sprites, easel }, path)
    }

    pub fn renderer(&mut self, stage: &Stage) -> (&mut Renderer, &Simulation) {
        let renderer = self.renderer.take().unwrap_or_else(|| self.new_renderer(stage, DustPath::Fastest));
        (self.renderer.insert(renderer), &self.simulation)
    }

    pub(super) fn draw(
        &mut self,
        stage: &Stage,
        encoder: &mut wgpu::CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        match time.timing {
            Timing::Exact => self.finish_painting(stage, time.now),
            Timing::Live => self.easel(stage).prime(),
        }
        let edition = self.easel(stage).edition();
        let (renderer, simulation) = self.renderer(stage);
        match time.timing {
            Timing::Exact => renderer.backdrop.expire(),
            Timing::Live => renderer.follow(&stage.gpu, edition, time.now.tick),
        }
        renderer.set_time(&stage.gpu, time.now.tick, time.blend);
        renderer.draw(encoder, simulation, target);
    }
}
