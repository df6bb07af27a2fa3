//! An engine that runs in real time. It is lost with its device.

use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use super::governor::Governor;
use super::pacing;
use crate::clock::Ticker;
use crate::engine::{Engine, Stage, Timing};
use crate::random::Seed;

pub struct Snowfall {
    pub engine: Engine,
    ticker: Ticker,
    governor: Governor,
    /// The moment that the last frame showed.
    shown: Option<Instant>,
}

impl Snowfall {
    pub fn new(stage: &Stage, seed: &Seed, tick: u64) -> Self {
        warn_if_too_many(stage);
        let engine = Engine::new(stage.clone(), seed, tick, Timing::Live);
        Self { engine, ticker: Ticker::default(), governor: Governor::default(), shown: None }
    }

    /// Takes on whatever has changed.
    pub fn follow(&mut self, stage: &Stage, seed: &Seed) {
        if !Arc::ptr_eq(&stage.setup, &self.engine.stage().setup) {
            warn_if_too_many(stage);
            self.engine.reconfigure(stage.setup.clone());
        }
        self.engine.resize(stage.screen.size);
        if self.engine.seed() != seed {
            self.engine.show(seed);
        }
    }

    /// Draws the frame that was `due`, and returns the time until the next.
    pub fn draw(
        &mut self,
        target: &wgpu::Texture,
        due: Instant,
        refresh: Option<Duration>,
    ) -> anyhow::Result<Duration> {
        let (engine, started) = (&mut self.engine, Instant::now());
        let period = pacing::frame_period(engine.stage().setup.config.display.fps, engine.gpu().is_software(), refresh);
        let moment = pacing::moment_to_show(due, started, period);
        let elapsed = self.shown.replace(moment).map_or(Duration::ZERO, |last| moment - last);
        engine.advance(self.ticker.ticks_after(elapsed));
        engine.draw(target, self.ticker.blend());
        engine.gpu().finish()?;

        if let Some(news) = self.governor.govern(engine, started.elapsed(), period) {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::info!("{news}"));
        }
        Ok(period)
    }
}

fn warn_if_too_many(stage: &Stage) {
    stage.check_pool().unwrap_or_else(|problem| log::warn!("{problem}, so that many are shown"));
}
