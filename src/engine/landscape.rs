//! One landscape with its snow: the scene, its weather and simulation, its painting and its renderer.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::{EngineInputs, FrameTime, Now, Timing};
use crate::almanac;
use crate::config::presets;
use crate::import::LoadedConfig;
use crate::random::Seed;
use crate::render::{DustPath, Easel, Flakes, Pace, RenderSources, Renderer, Sprites, Subject, Task};
use crate::scene::scenery::Face;
use crate::scene::weather::Weather;
use crate::scene::{Plan, Scene};
use crate::sim::Simulation;

pub struct Landscape {
    /// The engine's, under this landscape's light.
    pub loaded: Arc<LoadedConfig>,
    pub scene: Scene,
    pub weather: Weather,
    pub simulation: Simulation,
    /// Which photo of a slideshow it shows.
    pub slide: usize,
    /// The clocks' next face, while it is being made.
    next_face: Option<JoinHandle<Face>>,
    pace: Pace,
    /// False once the adapter has failed to paint the land.
    has_land: bool,
    /// These are made when first needed, which for `inspect` is never.
    easel: Option<Easel>,
    sprites: Option<Sprites>,
    renderer: Option<Renderer>,
}

impl Landscape {
    pub fn new(inputs: &EngineInputs, seed: &Seed, now: Now, pace: Pace) -> Self {
        Self::showing(inputs, seed, seed.stream("slide", 0).bits() as u32 as usize, now, pace)
    }

    pub(super) fn showing(inputs: &EngineInputs, seed: &Seed, slide: usize, now: Now, pace: Pace) -> Self {
        let (loaded, slide) = inputs.config_showing(seed, slide, now.local);
        let scene = Scene::new(Plan::new(seed, &loaded, inputs.screen.size)).at(now.local);
        let (weather, config) = (Weather::new(&loaded.config, seed), inputs.fitting(&loaded.config));
        let simulation = Simulation::new(&inputs.gpu, &scene, &config, now.tick, weather.at(now.tick), None);
        let (next_face, easel, sprites, renderer) = Default::default();
        Self { loaded, scene, weather, simulation, slide, next_face, pace, has_land: true, easel, sprites, renderer }
    }

    /// Takes on other inputs, keeping the flakes, the cover and whatever else has not changed.
    pub fn adapt_to(&mut self, inputs: &EngineInputs, now: Now) {
        (self.loaded, self.slide) = inputs.config_showing(&self.scene.seed, self.slide, now.local);
        self.weather.reconfigure(&self.loaded.config, now.tick);
        self.sprites.take_if(|sprites| !sprites.suit(&self.loaded));
        let plan = Plan::new(&self.scene.seed, &self.loaded, inputs.screen.size);
        let plan = if self.has_land { plan } else { plan.bare() };
        if plan != self.scene.plan {
            (self.scene, self.next_face) = (Scene::new(plan).at(now.local), None);
        }
        if let Some(easel) = &mut self.easel {
            easel.change_to(Subject::new(inputs.screen.size, &self.loaded, &self.scene), self.pace);
        }
        self.simulate(self.simulation_after(inputs, now, self));
    }

    /// Carries on with the flakes and the cover of the same landscape in another light.
    pub(super) fn take_over_snow(&mut self, inputs: &EngineInputs, now: Now, before: &Self) {
        self.simulate(self.simulation_after(inputs, now, before));
    }

    fn simulation_after(&self, inputs: &EngineInputs, now: Now, before: &Self) -> Simulation {
        let (config, weather) = (inputs.fitting(&self.loaded.config), self.weather.at(now.tick));
        Simulation::new(&inputs.gpu, &self.scene, &config, now.tick, weather, Some(&before.simulation))
    }

    /// A renderer reads one simulation's buffers, so it goes with it.
    fn simulate(&mut self, simulation: Simulation) {
        (self.simulation, self.renderer) = (simulation, None);
    }

    /// Whether the time of day has moved on to another light.
    pub(super) fn is_in_the_wrong_light(&self, inputs: &EngineInputs, now: Now) -> bool {
        let light = almanac::chosen_light(&inputs.loaded.config, &self.scene.seed, now.local);
        light.is_some_and(|light| light != self.loaded.config.general.preset)
    }

    /// True if the simulation has a new nearest layer.
    pub(super) fn step(&mut self, inputs: &EngineInputs, timing: Timing, now: Now) -> bool {
        self.simulation.step(&inputs.gpu, now.tick, self.weather.at(now.tick));
        let face = self.finished_face(timing, now);
        face.map(|face| self.show_face(inputs, face, now.tick)).is_some()
    }

    /// At once, for one that was made ahead of its time.
    pub(super) fn set_clocks(&mut self, inputs: &EngineInputs, now: Now) {
        self.finished_face(Timing::Exact, now).into_iter().for_each(|face| self.show_face(inputs, face, now.tick));
    }

    /// A live engine has it made on another thread.
    fn finished_face(&mut self, timing: Timing, now: Now) -> Option<Face> {
        if self.next_face.is_some() {
            return self.next_face.take_if(|maker| maker.is_finished())?.join().ok();
        }
        let (clocks, readings) = self.scene.due_readings(now.local)?;
        if timing == Timing::Exact {
            return Some(clocks.face(readings));
        }
        self.next_face = std::thread::Builder::new().name("clocks".into()).spawn(move || clocks.face(readings)).ok();
        None
    }

    fn show_face(&mut self, inputs: &EngineInputs, face: Face, tick: u64) {
        let Some(before) = &self.scene.face else { return };
        let (emptied, difference) = (before.glyphs_not_in(&face), face.difference_from(before));
        self.scene.show(face);
        let shed =
            self.simulation.change_ground(&inputs.gpu, &self.scene, &inputs.fitting(&self.loaded.config), &emptied);
        // An exact engine may not have drawn yet, and its picture must not depend on that.
        let mut renderer = self.take_renderer(inputs);
        renderer.follow_clocks(&self.sources(inputs), difference, shed, tick);
        self.renderer = Some(renderer);
    }

    /// From now on someone is watching it.
    pub(super) fn go_live(&mut self) {
        self.pace = Pace::InStages;
    }

    pub fn is_presentable(&self) -> bool {
        self.easel.as_ref().is_some_and(Easel::is_presentable)
    }

    /// None until it has an easel.
    #[cfg(test)]
    pub fn edition(&self) -> Option<u32> {
        self.easel.as_ref().map(Easel::edition)
    }

    pub fn is_finished(&self) -> bool {
        self.easel.as_ref().is_some_and(Easel::is_finished)
    }

    /// Whether the last frame showed the finished painting, and no snow falling from a clock.
    pub(super) fn is_in_full_view(&self) -> bool {
        let shown = self.easel.as_ref().zip(self.renderer.as_ref());
        shown.is_some_and(|(easel, renderer)| {
            easel.is_finished() && !renderer.is_behind(easel.edition()) && !renderer.is_shedding()
        })
    }

    pub fn easel(&mut self, inputs: &EngineInputs) -> &mut Easel {
        let subject = || Subject::new(inputs.screen.size, &self.loaded, &self.scene);
        self.easel.get_or_insert_with(|| Easel::new(&inputs.gpu, subject(), self.pace))
    }

    /// Does one job of painting, if there is one that need not be waited for.
    pub(super) fn paint_a_little(&mut self, inputs: &EngineInputs, now: Now) -> Option<Task> {
        // A fade costs a frame as much as a job does, and the next painting has to wait for it anyway.
        let edition = self.easel(inputs).edition();
        if self.renderer.as_ref().is_some_and(|renderer| renderer.is_behind(edition)) {
            return None;
        }
        let painted = self.easel(inputs).paint_if_ready();
        painted.unwrap_or_else(|error| self.give_up_land(inputs, now, &error))
    }

    pub(super) fn finish_painting(&mut self, inputs: &EngineInputs, now: Now) {
        while !self.easel(inputs).is_finished() {
            if let Err(error) = self.easel(inputs).paint() {
                self.give_up_land(inputs, now, &error);
            }
            // Waiting keeps the driver's queue short. Whoever reads the picture hears of a failure.
            inputs.gpu.finish().ok();
        }
    }

    fn give_up_land(&mut self, inputs: &EngineInputs, now: Now, error: &anyhow::Error) -> Option<Task> {
        if std::mem::replace(&mut self.has_land, false) {
            let cause = format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ");
            log::warn!("{} cannot paint the land, so the hill stands alone: {cause}", inputs.gpu.name());
            self.easel = None;
            self.adapt_to(inputs, now);
        }
        None
    }

    /// A renderer of its own, beside the one that draws the landscape's frames.
    pub fn new_renderer(&mut self, inputs: &EngineInputs, path: DustPath) -> Renderer {
        Renderer::new(&self.sources(inputs), path)
    }

    fn sources<'a>(&'a mut self, inputs: &'a EngineInputs) -> RenderSources<'a> {
        let EngineInputs { gpu, screen, .. } = inputs;
        let Self { loaded, scene, simulation, pace, easel, sprites, .. } = self;
        let sprites = sprites.get_or_insert_with(|| Sprites::new(gpu, &scene.seed, loaded));
        let easel = easel.get_or_insert_with(|| Easel::new(gpu, Subject::new(screen.size, loaded, scene), *pace));
        RenderSources { gpu, screen: *screen, loaded, scene, simulation, sprites, easel }
    }

    pub(super) fn flakes_of(&mut self, inputs: &EngineInputs, simulation: &Simulation) -> Flakes {
        let renderer = self.take_renderer(inputs);
        let flakes = renderer.flakes_of(&RenderSources { simulation, ..self.sources(inputs) });
        self.renderer = Some(renderer);
        flakes
    }

    fn take_renderer(&mut self, inputs: &EngineInputs) -> Renderer {
        self.renderer.take().unwrap_or_else(|| self.new_renderer(inputs, DustPath::Fastest))
    }

    pub fn renderer(&mut self, inputs: &EngineInputs) -> (&mut Renderer, &Simulation) {
        let renderer = self.take_renderer(inputs);
        (self.renderer.insert(renderer), &self.simulation)
    }

    pub(super) fn draw(
        &mut self,
        inputs: &EngineInputs,
        encoder: &mut wgpu::CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        match time.timing {
            Timing::Exact => self.finish_painting(inputs, time.now),
            Timing::Live => self.easel(inputs).prime(),
        }
        let edition = self.easel(inputs).edition();
        let outlook = self.weather.outlook(time.now.tick, time.blend);
        let follows_clock = inputs.loaded.config.general.preset == presets::CLOCK;
        let (renderer, simulation) = self.renderer(inputs);
        if follows_clock {
            renderer.set_moon_phase(almanac::moon_phase(time.now.local));
        }
        match time.timing {
            Timing::Exact => renderer.cut_to(edition),
            Timing::Live => renderer.follow(&inputs.gpu, edition, time.now.tick),
        }
        renderer.set_time(&inputs.gpu, &outlook);
        renderer.draw(encoder, simulation, target);
    }
}
