//! The engine: makes landscapes, advances them by ticks and draws them into a texture. It knows no window.
//! It never waits: not for the GPU, and not for its workers.

mod bare;
mod desk;
mod inputs;
mod landscape;
mod renewal;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bare::BareSnow;
pub use desk::DeskSnow;
pub use inputs::EngineInputs;
#[cfg(web)]
pub use inputs::config_for;
use jiff::civil::DateTime;
pub use landscape::{Landscape, MAPS_KEPT};
use wgpu::CommandEncoder;

use self::renewal::Renewal;
pub use crate::clock::Timing;
use crate::clock::ticks_in;
use crate::config::sections::QualityLevel;
use crate::geometry::{Viewport, smoothstep};
use crate::gpu::{Gpu, PICTURE_FORMAT};
use crate::import::LoadedConfig;
use crate::render::{Blit, Flakes};
use crate::scene::LandscapeName;
use crate::scene::weather::Conditions;
use crate::scene::winter::Winter;
use crate::sim::Simulation;

/// A tick and its local time.
#[derive(Clone, Copy)]
pub struct Now {
    pub tick: u64,
    pub instant: jiff::Timestamp,
    pub local: DateTime,
}

impl Now {
    pub fn at(inputs: &EngineInputs, tick: u64) -> Self {
        Self { tick, instant: inputs.calendar.instant(tick), local: inputs.calendar.at(tick) }
    }
}

/// The moment that a frame shows.
#[derive(Clone, Copy)]
struct FrameTime {
    timing: Timing,
    now: Now,
    /// How far it lies from the tick before to this one.
    blend: f32,
}

pub struct Engine {
    inputs: EngineInputs,
    timing: Timing,
    tick: u64,
    first_tick: u64,
    landscape: Landscape,
    renewal: Renewal,
    /// The share of the flakes that run.
    thinning: f32,
    black: Blit,
    /// Whether a finished painting keeps its maps for good, so that any change of colour shows at once.
    pub keeps_maps: bool,
}

impl Engine {
    /// Starts at any `tick`, with the sky already full.
    pub fn new(inputs: EngineInputs, name: &LandscapeName, tick: u64, timing: Timing) -> Self {
        let black = Blit::new(
            &inputs.gpu,
            inputs.screen.format,
            &inputs.gpu.texture_of("black", Viewport::new(1, 1), PICTURE_FORMAT, &[0; 4]),
        );
        let landscape = Landscape::new(&inputs, name, Now::at(&inputs, tick), timing);
        Self {
            inputs,
            timing,
            tick,
            first_tick: tick,
            landscape,
            renewal: Renewal::since(tick),
            thinning: 1.0,
            black,
            keeps_maps: false,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.inputs.gpu
    }

    pub fn inputs(&self) -> &EngineInputs {
        &self.inputs
    }

    pub fn weather(&self) -> Conditions {
        self.landscape.weather.at(self.tick)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The landscape on show. During a cross-fade, that is the one that is leaving.
    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// The name of the newest landscape that can be seen, or that has been asked for.
    pub fn name(&self) -> &LandscapeName {
        self.renewal.coming_name().unwrap_or(&self.landscape.name)
    }

    /// Changes the settings without restarting the snow.
    pub fn reconfigure(&mut self, loaded: Arc<LoadedConfig>) {
        self.adapt_to(EngineInputs { loaded, ..self.inputs.clone() });
    }

    pub fn resize(&mut self, size: Viewport) {
        let mut inputs = self.inputs.clone();
        inputs.screen.size = size;
        if inputs.screen != self.inputs.screen {
            self.adapt_to(inputs);
        }
    }

    /// Takes on whichever of these differs from what it has.
    pub fn follow(&mut self, loaded: &Arc<LoadedConfig>, size: Viewport, name: &LandscapeName) {
        // New settings may give the landscape that it has another place.
        let name =
            &if name == self.name() { name.under(&self.inputs.loaded.config, &loaded.config) } else { name.clone() };
        if !Arc::ptr_eq(loaded, &self.inputs.loaded) {
            self.reconfigure(loaded.clone());
        }
        self.resize(size);
        if self.name() != name {
            self.show(name);
        }
    }

    /// Fades to another landscape, which starts afresh.
    pub fn show(&mut self, name: &LandscapeName) {
        self.renewal.hurry_to(&self.inputs, self.now(), name);
    }

    /// Draws frames at no higher a quality than this.
    pub fn cap_quality(&mut self, cap: QualityLevel) {
        let before = self.inputs.quality();
        self.inputs.quality_cap = cap;
        if self.inputs.quality() != before {
            [&mut self.landscape].into_iter().chain(self.renewal.next_mut()).for_each(Landscape::retire_renderer);
        }
    }

    /// Runs only this share of the flakes, up to 1. At 0 it may only be drawn.
    pub fn thin_to(&mut self, share: f32) {
        if std::mem::replace(&mut self.thinning, share) != share {
            self.apply_thinning();
        }
    }

    /// Sets the clock, and leaves the flakes where they are.
    pub fn skip_to(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// Goes on with the first snow of an engine that has been lost. Call it before anything is drawn.
    pub fn resume(&mut self, winter: Winter) {
        self.landscape.weather.winter = winter.under(&self.landscape.loaded.config);
    }

    /// Ends any cross-fade at once.
    pub fn end_fade(&mut self) {
        self.renewal.interrupt(&mut self.landscape);
    }

    /// Draws for the flakes of another simulation of its scene, to go over its frames.
    pub fn flakes_of(&mut self, simulation: &Simulation) -> Flakes {
        self.landscape.flakes_of(&self.inputs, simulation)
    }

    pub fn advance(&mut self, encoder: &mut CommandEncoder, ticks: u64) {
        for _ in 0..ticks {
            self.tick += 1;
            let now = self.now();
            let (mut has_new_flakes, is_held) = (false, self.renewal.holds_the_stage());
            for landscape in [&mut self.landscape].into_iter().chain(self.renewal.arriving_mut()) {
                if !is_held {
                    landscape.snow_in(now.tick);
                }
                has_new_flakes |= landscape.step(&self.inputs, encoder, now);
            }
            if self.renewal.advance(&self.inputs, encoder, self.timing, now, &mut self.landscape) || has_new_flakes {
                self.apply_thinning();
            }
            if !self.keeps_maps {
                self.landscape.drop_idle_maps(now);
            }
        }
    }

    /// Draws the moment that lies `blend` of the way from the tick before to this one, as far as it has been painted.
    /// `target` has the screen's size and format. The commands have to be submitted before the engine is used again.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, target: &wgpu::Texture, blend: f32) {
        let (inputs, time) = (&self.inputs, FrameTime { timing: self.timing, now: self.now(), blend });
        self.landscape.draw(inputs, encoder, time, target);
        self.renewal.draw(inputs, encoder, time, target);
        let (shown, fade_in) = (self.tick - self.first_tick, ticks_in(inputs.loaded.config.display.fade_in));
        if self.timing == Timing::Live && shown < fade_in {
            self.black.draw(encoder, target, 1.0 - smoothstep(shown as f32 / fade_in as f32));
        }
    }

    /// Whether the landscape on show, or the next one, has yet to be finished.
    pub fn is_painting(&self) -> bool {
        !self.landscape.is_finished() || self.renewal.next().is_some_and(|next| !next.is_finished())
    }

    /// The same, or whether it is time for more of a first snow's later painting.
    pub fn has_work(&self) -> bool {
        self.landscape.has_work() || self.renewal.next().is_some_and(Landscape::has_work)
    }

    /// Whether someone can see that it is painting.
    pub fn is_painting_in_view(&self) -> bool {
        !self.renewal.arriving().unwrap_or(&self.landscape).is_finished()
    }

    /// Whether it is fully painted, nothing is fading, and its clocks are right.
    pub fn is_settled(&self) -> bool {
        let has_faded_in = self.tick - self.first_tick >= ticks_in(self.inputs.loaded.config.display.fade_in);
        let is_on_time = self.landscape.scene.due_readings(self.now().instant).is_none();
        has_faded_in && is_on_time && self.landscape.is_in_full_view() && self.renewal.coming_name().is_none()
    }

    /// Submits up to so many jobs of painting, each less work than a frame. Gives how many were ready.
    pub fn paint(&mut self, jobs: u32) -> u32 {
        let (now, was_painting) = (self.now(), self.is_painting());
        let next = self.renewal.next_mut().filter(|next| next.has_work());
        let landscape = next.unwrap_or(&mut self.landscape);
        let done = (0..jobs).map_while(|_| landscape.paint(&self.inputs, now)).count();
        if done > 0 && was_painting && !self.is_painting() {
            log::debug!("the landscape is painted");
        }
        done as u32
    }

    fn now(&self) -> Now {
        Now::at(&self.inputs, self.tick)
    }

    fn apply_thinning(&mut self) {
        for landscape in [&mut self.landscape].into_iter().chain(self.renewal.arriving_mut()) {
            landscape.simulation.thin_to(&self.inputs.gpu, self.thinning);
        }
    }

    fn adapt_to(&mut self, inputs: EngineInputs) {
        self.renewal.interrupt(&mut self.landscape);
        self.landscape.name = self.landscape.name.under(&self.inputs.loaded.config, &inputs.loaded.config);
        self.landscape.adapt_to(&inputs, self.now());
        self.inputs = inputs;
        self.apply_thinning();
    }
}
