//! The engine: makes landscapes, advances them by ticks and draws them into a texture. It knows no window.

mod bare;
mod desk;
mod inputs;
mod landscape;
mod looping;
mod renewal;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use bare::BareSnow;
pub use desk::DeskSnow;
pub use inputs::EngineInputs;
use jiff::civil::DateTime;
pub use landscape::Landscape;
pub use looping::{Loop, TooShort};

use self::looping::Snowing;
use self::renewal::Renewal;
use crate::clock::ticks_in;
use crate::geometry::{Viewport, smoothstep};
use crate::gpu::{Gpu, PICTURE_FORMAT};
use crate::import::LoadedConfig;
use crate::random::Seed;
use crate::render::{Overlay, Pace};
use crate::scene::weather::Conditions;

/// How an engine treats time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Someone is watching: fade in, and spread slow work over frames.
    Live,
    /// Each picture depends on its tick alone.
    Exact,
}

impl Timing {
    fn pace(self) -> Pace {
        if self == Self::Live { Pace::InStages } else { Pace::AtOnce }
    }
}

/// A tick and its local time.
#[derive(Clone, Copy)]
pub struct Now {
    pub tick: u64,
    pub local: DateTime,
}

impl Now {
    pub fn at(inputs: &EngineInputs, tick: u64) -> Self {
        Self { tick, local: inputs.calendar.at(tick) }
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
    black: Overlay,
}

impl Engine {
    /// Starts at any `tick`, with the sky already full.
    pub fn new(inputs: EngineInputs, seed: &Seed, tick: u64, timing: Timing) -> Self {
        let black = Overlay::new(
            &inputs.gpu,
            inputs.screen.format,
            &inputs.gpu.canvas("black", Viewport::new(1, 1), PICTURE_FORMAT),
        );
        let landscape = Landscape::new(&inputs, seed, Now::at(&inputs, tick), timing.pace());
        Self { inputs, timing, tick, first_tick: tick, landscape, renewal: Renewal::since(tick), thinning: 1.0, black }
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

    /// The seed of the newest landscape that can be seen.
    pub fn seed(&self) -> &Seed {
        &self.renewal.arriving().unwrap_or(&self.landscape).scene.seed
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
    pub fn follow(&mut self, loaded: &Arc<LoadedConfig>, size: Viewport, seed: &Seed) {
        if !Arc::ptr_eq(loaded, &self.inputs.loaded) {
            self.reconfigure(loaded.clone());
        }
        self.resize(size);
        if self.seed() != seed {
            self.show(seed);
        }
    }

    /// Cuts to another landscape, which starts afresh.
    pub fn show(&mut self, seed: &Seed) {
        self.renewal = Renewal::since(self.tick);
        self.landscape = Landscape::new(&self.inputs, seed, self.now(), self.timing.pace());
        self.apply_thinning();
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

    /// Stops its own flakes and any cross-fade, and gives a loop of snow that can be drawn over its frames instead.
    pub fn hand_snow_to_a_loop(&mut self, ticks: u64, progress: impl FnMut()) -> anyhow::Result<Loop> {
        self.renewal.interrupt(&mut self.landscape);
        let Landscape { loaded, scene, weather, simulation, .. } = &self.landscape;
        let snowing = Snowing { gpu: &self.inputs.gpu, config: self.inputs.fitting(&loaded.config), scene, weather };
        let cohorts = snowing.cohorts(simulation, self.tick, ticks, progress)?;
        let weather = weather.clone();
        self.thin_to(0.0);
        Ok(Loop::new(cohorts, weather, self.tick, ticks, |cohort| self.landscape.flakes_of(&self.inputs, cohort)))
    }

    pub fn advance(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.tick += 1;
            let now = self.now();
            let mut has_new_flakes = false;
            for landscape in [&mut self.landscape].into_iter().chain(self.renewal.arriving_mut()) {
                has_new_flakes |= landscape.step(&self.inputs, self.timing, now);
            }
            if self.renewal.advance(&self.inputs, self.timing, now, &mut self.landscape) || has_new_flakes {
                self.apply_thinning();
            }
        }
    }

    /// Draws the moment that lies `blend` of the way from the tick before to this one.
    /// `target` has the screen's size and format.
    pub fn draw(&mut self, target: &wgpu::Texture, blend: f32) {
        let (inputs, time) = (&self.inputs, FrameTime { timing: self.timing, now: self.now(), blend });
        inputs.gpu.submit("frame", |encoder| {
            self.landscape.draw(inputs, encoder, time, target);
            self.renewal.draw(inputs, encoder, time, target);
            let (shown, fade_in) = (self.tick - self.first_tick, ticks_in(inputs.loaded.config.display.fade_in));
            if self.timing == Timing::Live && shown < fade_in {
                self.black.draw(encoder, target, 1.0 - smoothstep(shown as f32 / fade_in as f32));
            }
        });
    }

    /// Whether the landscape on show, or the next one, has yet to be finished.
    pub fn is_painting(&self) -> bool {
        !self.landscape.is_finished() || self.renewal.is_painting()
    }

    /// Whether it is fully painted, nothing is fading, and its clocks are right.
    pub fn is_settled(&self) -> bool {
        let has_faded_in = self.tick - self.first_tick >= ticks_in(self.inputs.loaded.config.display.fade_in);
        let is_on_time = self.landscape.scene.due_readings(self.now().local).is_none();
        has_faded_in && is_on_time && self.landscape.is_in_full_view() && self.renewal.arriving().is_none()
    }

    /// Paints for about as long as `budget`, and at least one job if one is ready. A live host calls it between frames.
    pub fn paint(&mut self, budget: Duration) -> anyhow::Result<()> {
        let (started, now) = (Instant::now(), self.now());
        for jobs in 1.. {
            let unfinished = Some(&mut self.landscape).filter(|shown| !shown.is_finished()).or(self.renewal.upcoming());
            if unfinished.and_then(|landscape| landscape.paint_a_little(&self.inputs, now)).is_none() {
                break;
            }
            self.inputs.gpu.finish()?;
            if !self.is_painting() {
                log::debug!("the landscape is painted");
            }
            if started.elapsed() * (jobs + 1) / jobs > budget {
                break;
            }
        }
        Ok(())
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
        self.landscape.adapt_to(&inputs, self.now());
        self.inputs = inputs;
        self.apply_thinning();
    }
}
