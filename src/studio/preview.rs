//! The live scene, drawn by the screensaver's own engine into a texture for the window to show.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Engine, EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT};
use crate::host::output::driver::Driver;
use crate::import::LoadedConfig;
use crate::journal;
use crate::random::Seed;
use crate::render::Screen;

/// Snow that is too heavy for the machine slows down, so that the panel still answers.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// The time for painting the land between two frames.
const PAINTING_TIME: Duration = Duration::from_millis(25);

pub struct Preview {
    pub engine: Engine,
    pub picture: wgpu::Texture,
    /// Says so while the snow is thinned.
    pub thinning: Option<&'static str>,
    driver: Driver,
    last_frame: Instant,
    /// Taking on new settings can cost many frames. During a drag the next change waits until this time,
    /// and for the last one to show.
    rests_until: Instant,
}

impl Preview {
    pub fn new(gpu: &Gpu, size: Viewport, loaded: Arc<LoadedConfig>, seed: &Seed) -> Self {
        let inputs = EngineInputs::new(gpu, Screen { size, format: PICTURE_FORMAT }, loaded);
        journal::landscape_shown(seed);
        Self {
            engine: Engine::new(inputs, seed, 0, Timing::Live),
            picture: gpu.canvas("preview", size, PICTURE_FORMAT),
            thinning: None,
            driver: Driver::default(),
            last_frame: Instant::now(),
            rests_until: Instant::now(),
        }
    }

    /// `period` is the time that the screensaver would have for a frame.
    pub fn draw(
        &mut self,
        size: Viewport,
        loaded: Arc<LoadedConfig>,
        seed: &Seed,
        is_dragging: bool,
        period: Duration,
    ) -> anyhow::Result<()> {
        let started = Instant::now();
        let is_rested = started >= self.rests_until && self.engine.landscape().is_presentable();
        let is_new = !Arc::ptr_eq(&loaded, &self.engine.inputs().loaded) && (!is_dragging || is_rested);
        if size != self.engine.inputs().screen.size {
            self.picture = self.engine.gpu().canvas("preview", size, PICTURE_FORMAT);
        }
        if seed != self.engine.seed() {
            journal::landscape_shown(seed);
        }
        let taken_on = if is_new { loaded } else { self.engine.inputs().loaded.clone() };
        self.engine.follow(&taken_on, size, seed);
        let elapsed = started - std::mem::replace(&mut self.last_frame, started);
        self.thinning = self.driver.draw(&mut self.engine, elapsed.min(LONGEST_STEP), period, &self.picture)?;
        if is_new {
            self.rests_until = Instant::now() + 2 * started.elapsed();
        }
        self.engine.paint(PAINTING_TIME)
    }
}
