//! The live scene, drawn by the screensaver's own engine into a texture for the window to show.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Engine, EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT};
use crate::host::live::driver::Driver;
use crate::host::live::governor::Reduction;
use crate::host::threads;
use crate::import::LoadedConfig;
use crate::journal;
use crate::render::Screen;
use crate::scene::LandscapeName;

/// Snow that is too heavy for the machine slows down, so that the panel still answers.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub struct Preview {
    pub engine: Engine,
    pub picture: wgpu::Texture,
    pub driver: Driver,
    last_frame: Instant,
    /// Taking on new settings can cost many frames. During a drag the next change waits until this time,
    /// and for the last one to show.
    rests_until: Instant,
    /// Whether this frame takes on new settings.
    is_new: bool,
}

impl Preview {
    pub fn new(gpu: &Gpu, size: Viewport, loaded: Arc<LoadedConfig>, name: &LandscapeName) -> Self {
        let inputs =
            EngineInputs::new(gpu, Screen { size, format: PICTURE_FORMAT }, loaded.clone(), threads::workers());
        let mut engine = Engine::new(inputs, name, 0, Timing::Live);
        engine.keeps_maps = true;
        journal::landscape_shown(name, loaded.slideshow.is_some());
        Self {
            engine,
            picture: gpu.canvas("preview", size, PICTURE_FORMAT),
            driver: Driver::default(),
            last_frame: Instant::now(),
            rests_until: Instant::now(),
            is_new: false,
        }
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: Viewport,
        loaded: Arc<LoadedConfig>,
        name: &LandscapeName,
        is_dragging: bool,
    ) {
        let started = Instant::now();
        let is_rested = started >= self.rests_until && self.engine.landscape().is_presentable();
        self.is_new = !Arc::ptr_eq(&loaded, &self.engine.inputs().loaded) && (!is_dragging || is_rested);
        if size != self.engine.inputs().screen.size {
            self.picture = self.engine.gpu().canvas("preview", size, PICTURE_FORMAT);
        }
        if name != self.engine.name() {
            journal::landscape_shown(name, loaded.slideshow.is_some());
        }
        let taken_on = if self.is_new { loaded } else { self.engine.inputs().loaded.clone() };
        self.engine.follow(&taken_on, size, name);
        let elapsed = started - std::mem::replace(&mut self.last_frame, started);
        self.driver.draw(&mut self.engine, encoder, elapsed.min(LONGEST_STEP), &self.picture);
    }

    /// `period` is the time that the screensaver would have for a frame.
    pub fn end_frame(&mut self, cost: Duration, period: Duration) -> Option<Reduction> {
        if self.is_new {
            self.rests_until = Instant::now() + 2 * cost;
        }
        self.driver.end_frame(&mut self.engine, cost, period)
    }
}
