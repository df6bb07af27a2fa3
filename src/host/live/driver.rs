//! Runs an engine in real time, for a live output and for the studio alike.

use std::time::Duration;

use super::governor::{Governor, Reduction};
use crate::clock::Ticker;
use crate::engine::Engine;
use crate::gpu::Fence;

/// However busy the device, a frame is followed by enough jobs to take one sample of the screen in this many frames.
const SLOWEST_SAMPLE: u32 = 26;

#[derive(Default)]
pub struct Driver {
    ticker: Ticker,
    pub governor: Governor,
    /// How many jobs of painting followed the last frame, and whether they were done before this one began.
    jobs: u32,
    painting: Option<Fence>,
    has_kept_up: bool,
}

impl Driver {
    /// Call it when a frame is due, before anything waits for the device.
    pub fn begin_frame(&mut self) {
        self.has_kept_up = self.painting.take().is_some_and(|painting| painting.is_done());
    }

    /// Records the frame that comes `elapsed` after the last.
    pub fn draw(
        &mut self,
        engine: &mut Engine,
        encoder: &mut wgpu::CommandEncoder,
        elapsed: Duration,
        target: &wgpu::Texture,
    ) {
        engine.advance(encoder, self.ticker.ticks_after(elapsed));
        engine.draw(encoder, target, self.ticker.blend());
    }

    /// Follows a frame that took `cost` of its `period`, once that has been presented. Says what has been given up.
    pub fn end_frame(&mut self, engine: &mut Engine, cost: Duration, period: Duration) -> Option<Reduction> {
        let reduction = self.governor.govern(engine, cost, period);
        if engine.has_work() {
            self.jobs = engine.paint(self.jobs_to_ask_for(engine));
            self.painting = Some(engine.gpu().fence());
        }
        reduction
    }

    /// One more while the device has time to spare and someone is waiting, and half as many when it has not.
    fn jobs_to_ask_for(&self, engine: &Engine) -> u32 {
        let size = engine.inputs().screen.size;
        let jobs_in_a_sample = (size.width * size.height).div_ceil(engine.gpu().quirks().pixels_in_a_job);
        match (engine.is_painting_in_view(), self.has_kept_up) {
            (true, true) => (self.jobs + 1).max(jobs_in_a_sample / SLOWEST_SAMPLE),
            (true, false) => (self.jobs / 2).max(jobs_in_a_sample / SLOWEST_SAMPLE).max(1),
            (false, _) => (jobs_in_a_sample / SLOWEST_SAMPLE / 2).max(1),
        }
    }
}
