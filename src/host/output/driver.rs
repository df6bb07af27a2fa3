//! Runs an engine in real time, for a live output and for the studio alike.

use std::time::{Duration, Instant};

use super::governor::Governor;
use crate::clock::Ticker;
use crate::engine::Engine;

#[derive(Default)]
pub struct Driver {
    ticker: Ticker,
    pub(super) governor: Governor,
}

impl Driver {
    /// Draws the frame that comes `elapsed` after the last, and has `period` to do it in.
    /// Gives words for the user while the snow is thinned.
    pub fn draw(
        &mut self,
        engine: &mut Engine,
        elapsed: Duration,
        period: Duration,
        target: &wgpu::Texture,
    ) -> anyhow::Result<Option<&'static str>> {
        let started = Instant::now();
        engine.advance(self.ticker.ticks_after(elapsed));
        engine.draw(target, self.ticker.blend());
        engine.gpu().finish()?;
        Ok(self.governor.govern(engine, started.elapsed(), period))
    }
}
