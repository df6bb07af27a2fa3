//! One landscape with its snow: the scene, its weather and simulation, its painting and its renderer.

use std::sync::Arc;

use jiff::civil::Time;
use wgpu::CommandEncoder;

use super::{EngineInputs, FrameTime, Now, Timing};
use crate::almanac::{self, Calendar};
use crate::clock::TICKS_PER_SECOND;
use crate::config::presets;
use crate::gpu::{on_one_line, survive};
use crate::import::LoadedConfig;
use crate::render::{Atlas, DustPath, Flakes, Painter, RenderSources, Renderer, Sprites, Stage, Subject};
use crate::scene::LandscapeName;
use crate::scene::scenery::Face;
use crate::scene::weather::Weather;
use crate::scene::winter::Winter;
use crate::scene::{Plan, Scene};
use crate::sim::Simulation;
use crate::workers::{Task, Weight};

/// A finished painting keeps its maps for this many ticks, in case someone tries another colour.
pub const MAPS_KEPT: u64 = 60 * TICKS_PER_SECOND;

/// What a tower's clock reads in a picture that was given no time, so that the picture repeats.
const UNTOLD_TIME: Time = Time::constant(16, 50, 0, 0);

/// All of a landscape that is made without the GPU. It takes longer than a frame.
pub struct PreparedScene {
    name: LandscapeName,
    loaded: Arc<LoadedConfig>,
    slide: usize,
    scene: Scene,
    atlas: Option<Atlas>,
}

impl PreparedScene {
    pub fn new(inputs: &EngineInputs, name: &LandscapeName, slide: usize, now: Now) -> Self {
        let (loaded, slide) = inputs.config_showing(&name.seed, slide, now.local);
        let scene = scene_of(Plan::new(name, &loaded, inputs.screen.size).across(&inputs.monitors), now);
        Self { name: name.clone(), loaded, slide, scene, atlas: None }
    }

    /// Where a slideshow starts.
    pub fn first_slide(name: &LandscapeName) -> usize {
        name.seed.stream("slide", 0).bits() as u32 as usize
    }

    /// With what would otherwise be made for its first frame.
    pub fn with_atlas(self) -> Self {
        Self { atlas: Some(Atlas::new(&self.scene.seed, &self.loaded)), ..self }
    }
}

/// Users' fonts and shapes go through much code that is not ours. If that panics, it snows without them.
fn scene_of(plan: Plan, now: Now) -> Scene {
    survive(|| Ok(Scene::new(plan.clone()).at(now.instant))).unwrap_or_else(|_| {
        log::warn!("the scenery cannot be drawn, and is left out");
        Scene::new(plan.without_scenery()).at(now.instant)
    })
}

pub struct Landscape {
    pub name: LandscapeName,
    /// The engine's, under this landscape's light.
    pub loaded: Arc<LoadedConfig>,
    pub scene: Scene,
    pub weather: Weather,
    pub simulation: Simulation,
    /// Which photo of a slideshow it shows.
    pub slide: usize,
    /// The clocks' next face, while it is being made.
    next_face: Option<Task<Face>>,
    timing: Timing,
    /// False once the adapter has failed to paint the land.
    has_land: bool,
    /// The last tick at which some of it was painted.
    last_painted: u64,
    /// These are made when first needed, which for `inspect` is never.
    painter: Option<Painter>,
    sprites: Option<Sprites>,
    renderer: Option<Renderer>,
    /// The renderer that drew the last frame, if another is to draw the next.
    outgoing: Option<Renderer>,
}

impl Landscape {
    pub fn new(inputs: &EngineInputs, name: &LandscapeName, now: Now, timing: Timing) -> Self {
        Self::on(PreparedScene::new(inputs, name, PreparedScene::first_slide(name), now), inputs, now, timing)
    }

    pub(super) fn on(prepared_scene: PreparedScene, inputs: &EngineInputs, now: Now, timing: Timing) -> Self {
        let PreparedScene { name, loaded, slide, scene, atlas } = prepared_scene;
        let (mut weather, config) = (Weather::new(&loaded.config, &scene.seed), inputs.fitting(&loaded.config));
        weather.winter = inputs.winter_for(&scene.seed, &loaded.config);
        weather.has_land = scene.layout.is_some();
        Self {
            simulation: Simulation::new(&inputs.gpu, &scene, &config, now.tick, weather.at(now.tick), None),
            sprites: atlas.map(|atlas| Sprites::new(&inputs.gpu, atlas)),
            name,
            loaded,
            scene,
            weather,
            slide,
            timing,
            has_land: true,
            last_painted: now.tick,
            next_face: None,
            painter: None,
            renderer: None,
            outgoing: None,
        }
    }

    /// One to be painted out of sight. If it is this one in another light, it is at the same stage of winter.
    pub(super) fn successor(&self, prepared_scene: PreparedScene, inputs: &EngineInputs, now: Now) -> Self {
        let mut next = Self::on(prepared_scene, inputs, now, Timing::Exact);
        if next.name == self.name {
            next.weather.winter = self.weather.winter.under(&next.loaded.config);
        }
        next
    }

    /// Takes on other inputs, keeping the flakes, the cover and whatever else has not changed.
    pub fn adapt_to(&mut self, inputs: &EngineInputs, now: Now) {
        (self.loaded, self.slide) = inputs.config_showing(&self.scene.seed, self.slide, now.local);
        self.weather.reconfigure(&self.loaded.config, now.tick);
        self.sprites.take_if(|sprites| !sprites.suit(&self.loaded));
        let plan = Plan::new(&self.name, &self.loaded, inputs.screen.size).across(&inputs.monitors);
        let plan = if self.has_land { plan } else { plan.bare() };
        if plan != self.scene.plan {
            (self.scene, self.next_face) = (scene_of(plan, now), None);
        }
        self.weather.has_land = self.scene.layout.is_some();
        if let Some(painter) = &mut self.painter {
            let winter = self.weather.winter;
            painter.change_to(subject_of(inputs, winter, &self.loaded, &self.scene), winter.snowed(), self.timing);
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
        self.simulation = simulation;
        self.retire_renderer();
    }

    pub(super) fn retire_renderer(&mut self) {
        let renderer = self.renderer.take().filter(|_| self.timing == Timing::Live);
        self.outgoing = self.outgoing.take().or(renderer);
    }

    /// Becomes another landscape, over which its last frame dissolves.
    pub(super) fn give_way_to(&mut self, other: Self) {
        self.retire_renderer();
        *self = Self { outgoing: self.outgoing.take(), ..other };
    }

    /// Whether the time of day has moved on to another light, or the date has put the festive lights up or taken them down.
    pub(super) fn is_in_the_wrong_light(&self, inputs: &EngineInputs, now: Now) -> bool {
        let light = almanac::chosen_light(&inputs.loaded.config, &self.scene.seed, now.local);
        let is_festive = almanac::is_festive(&inputs.loaded.config, now.local);
        light.is_some_and(|light| light != self.loaded.config.general.preset)
            || is_festive != self.scene.plan.is_festive()
    }

    /// Lets a tick's snow change the land, as far as that has been painted.
    pub(super) fn snow_in(&mut self, tick: u64) {
        let unpainted = if self.timing == Timing::Live { self.weather.winter.snowed() } else { 1.0 };
        self.weather.advance(tick, self.painter.as_ref().map_or(unpainted, Painter::reach));
        self.painter.iter_mut().for_each(|painter| painter.follow_snow(self.weather.winter.snowed()));
    }

    /// True if the simulation has a new nearest layer.
    pub(super) fn step(&mut self, inputs: &EngineInputs, encoder: &mut CommandEncoder, now: Now) -> bool {
        self.simulation.step(&inputs.gpu, encoder, now.tick, self.weather.at(now.tick));
        let Some(face) = self.finished_face(inputs, now) else { return false };
        inputs.gpu.flush(encoder);
        self.show_face(inputs, face, now.tick);
        true
    }

    /// At once, for one that was made ahead of its time.
    pub(super) fn set_clocks(&mut self, inputs: &EngineInputs, now: Now) {
        if let Some((clocks, readings)) = self.scene.due_readings(now.instant) {
            self.show_face(inputs, clocks.face(readings), now.tick);
        }
    }

    fn finished_face(&mut self, inputs: &EngineInputs, now: Now) -> Option<Face> {
        if self.next_face.is_none() {
            let (clocks, readings) = self.scene.due_readings(now.instant)?;
            self.next_face = Some(inputs.workers.start(Weight::Light, move |_| Ok(clocks.face(readings))));
        }
        let outcome = self.next_face.as_ref()?.outcome()?;
        self.next_face = None;
        outcome.ok()
    }

    fn show_face(&mut self, inputs: &EngineInputs, face: Face, tick: u64) {
        let Some(before) = &self.scene.face else { return };
        let (emptied, difference) = (before.glyphs_not_in(&face), face.difference_from(before));
        self.scene.show(face);
        let shed =
            self.simulation.change_ground(&inputs.gpu, &self.scene, &inputs.fitting(&self.loaded.config), &emptied);
        // An exact engine may not have drawn yet, and its picture must not depend on that.
        self.with_renderer(inputs, |renderer, sources| renderer.follow_clocks(sources, difference, shed, tick));
    }

    /// From now on someone is watching it.
    pub(super) fn go_live(&mut self) {
        self.timing = Timing::Live;
    }

    pub fn is_presentable(&self) -> bool {
        self.painter.as_ref().is_some_and(Painter::is_presentable)
    }

    /// None until something has been painted.
    #[cfg(test)]
    pub fn revision(&self) -> Option<impl PartialEq + std::fmt::Debug + use<>> {
        self.painter.as_ref().and_then(Painter::revision)
    }

    pub fn is_finished(&self) -> bool {
        self.painter.as_ref().is_some_and(Painter::is_finished)
    }

    pub(super) fn has_work(&self) -> bool {
        self.painter.as_ref().is_none_or(Painter::has_work)
    }

    /// Whether the last frame showed the finished painting, and no snow falling from a clock.
    pub(super) fn is_in_full_view(&self) -> bool {
        let shown = self.painter.as_ref().zip(self.renderer.as_ref());
        shown.is_some_and(|(painter, renderer)| {
            painter.is_finished() && renderer.shows_only(painter.revision()) && !renderer.is_shedding()
        })
    }

    pub fn painter(&mut self, inputs: &EngineInputs) -> &mut Painter {
        self.painter
            .get_or_insert_with(|| new_painter(inputs, self.weather.winter, &self.loaded, &self.scene, self.timing))
    }

    /// Takes one step of painting, if there is one that need not be waited for.
    pub fn paint(&mut self, inputs: &EngineInputs, now: Now) -> Option<Stage> {
        let painted = self.painter(inputs).paint(&inputs.workers, inputs.land_maker.as_ref());
        painted.unwrap_or_else(|error| self.give_up_land(inputs, now, &error)).inspect(|_| self.last_painted = now.tick)
    }

    pub(super) fn drop_idle_maps(&mut self, now: Now) {
        let is_idle = self.is_finished() && now.tick.saturating_sub(self.last_painted) >= MAPS_KEPT;
        self.painter.iter_mut().filter(|_| is_idle).for_each(Painter::drop_maps);
    }

    fn give_up_land(&mut self, inputs: &EngineInputs, now: Now, error: &anyhow::Error) -> Option<Stage> {
        if std::mem::replace(&mut self.has_land, false) {
            inputs.gpu.falls_short(format!("cannot paint the land behind the hill: {}", on_one_line(error)));
            self.painter = None;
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
        let Self { loaded, scene, weather, simulation, timing, painter, sprites, .. } = self;
        let sprites = sprites.get_or_insert_with(|| Sprites::new(gpu, Atlas::new(&scene.seed, loaded)));
        let painter = painter.get_or_insert_with(|| new_painter(inputs, weather.winter, loaded, scene, *timing));
        RenderSources { gpu, screen: *screen, quality: inputs.quality(), loaded, scene, simulation, sprites, painter }
    }

    /// Makes the renderer of its frames if there is none.
    pub fn with_renderer<T>(
        &mut self,
        inputs: &EngineInputs,
        work: impl FnOnce(&mut Renderer, &RenderSources) -> T,
    ) -> T {
        let mut renderer = self.renderer.take().unwrap_or_else(|| self.new_renderer(inputs, DustPath::Fastest));
        let result = work(&mut renderer, &self.sources(inputs));
        self.renderer = Some(renderer);
        result
    }

    pub(super) fn flakes_of(&mut self, inputs: &EngineInputs, simulation: &Simulation) -> Flakes {
        self.with_renderer(inputs, |renderer, sources| renderer.flakes_of(&RenderSources { simulation, ..*sources }))
    }

    pub(super) fn draw(
        &mut self,
        inputs: &EngineInputs,
        encoder: &mut CommandEncoder,
        time: FrameTime,
        target: &wgpu::Texture,
    ) {
        let (revision, outgoing) = (self.painter(inputs).prime(), self.outgoing.take());
        let outlook = self.weather.outlook(time.now.tick, time.blend);
        self.with_renderer(inputs, |renderer, sources| {
            if let Some(outgoing) = outgoing {
                renderer.take_over(sources, encoder, outgoing, time.now.tick);
            }
            renderer.follow_snow(sources.painter);
            if inputs.loaded.config.general.preset == presets::CLOCK {
                renderer.set_moon_phase(almanac::moon_phase(time.now.local));
            }
            let is_told_the_time = time.timing == Timing::Live || matches!(inputs.calendar, Calendar::From(_));
            renderer.set_fireworks(sources.scene.fireworks_at(time.now.instant));
            renderer.set_time_of_day(if is_told_the_time { time.now.local.time() } else { UNTOLD_TIME });
            match time.timing {
                Timing::Exact => renderer.cut_to(revision),
                Timing::Live => renderer.follow(encoder, revision, time.now.tick),
            }
            renderer.set_time(&outlook);
            renderer.draw(encoder, sources.simulation, target);
        });
    }
}

fn new_painter(inputs: &EngineInputs, winter: Winter, loaded: &LoadedConfig, scene: &Scene, timing: Timing) -> Painter {
    Painter::new(&inputs.gpu, subject_of(inputs, winter, loaded, scene), winter.snowed(), timing)
}

fn subject_of(inputs: &EngineInputs, winter: Winter, loaded: &LoadedConfig, scene: &Scene) -> Subject {
    Subject::new(inputs.screen.size, inputs.quality(), winter, loaded, scene)
}
