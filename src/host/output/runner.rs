//! The render thread's loop, and all that outlives a device.

use std::time::{Duration, Instant};

use super::backoff::Backoff;
use super::orders::Orders;
use super::snowfall::Snowfall;
use super::swapchain::{Presenter, Swapchain};
use super::{Pane, Stats, pacing};
use crate::engine::{Engine, Stage};
use crate::gpu::{Drivers, Gpu, begin_pass, survive, view_of};
use crate::journal;
use crate::random::Seed;

/// How long to wait when the surface has no frame to give, and when it has only to stay black.
const RETRY_PERIOD: Duration = Duration::from_millis(250);
const BLACK_PERIOD: Duration = Duration::from_secs(1);

pub struct Runner {
    pane: Pane,
    drivers: Drivers,
    orders: Orders,
    stats: Option<Stats>,
    on_renewal: Box<dyn Fn(&Seed) + Send>,
    tick: u64,
    announced: Option<Seed>,
    has_drawn: bool,
    /// The one that was opened last.
    adapter: Option<wgpu::AdapterInfo>,
}

/// Why a device that works is left.
enum Leaving {
    OutputDropped,
    AnotherIsNamed,
}

impl Runner {
    pub fn new(pane: Pane, orders: Orders, prints_stats: bool, on_renewal: Box<dyn Fn(&Seed) + Send>) -> Self {
        let (drivers, stats) = (Drivers::for_window(pane.window.clone()), prints_stats.then(Stats::default));
        Self { pane, drivers, orders, stats, on_renewal, tick: 0, announced: None, has_drawn: false, adapter: None }
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        let mut backoff = Backoff::default();
        loop {
            let started = Instant::now();
            let outcome = survive(|| self.run_on_one_device());
            self.orders.awaits_refresh = false;
            match outcome {
                Ok(Leaving::OutputDropped) => return Ok(()),
                Ok(Leaving::AnotherIsNamed) => {}
                // As when a driver cannot compile a shader.
                Err(error) if !self.has_drawn => {
                    let Some(adapter) = self.adapter.take() else { return Err(error) };
                    let cause = format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ");
                    log::warn!("giving up on {} ({:?}): {cause}", adapter.name, adapter.backend);
                    self.drivers.give_up_on(adapter, cause);
                }
                Err(error) => {
                    let wait = backoff.report(&error, started.elapsed());
                    if !self.orders.wait_until(Instant::now() + wait) {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn run_on_one_device(&mut self) -> anyhow::Result<Leaving> {
        let named = self.orders.setup.config.display.adapter.clone();
        let (gpu, mut presenter) = self.open(named.as_deref())?;
        log::debug!("drawing with {}", gpu.name());
        let mut snowfall = None;
        let mut deadline = Instant::now();
        while self.orders.wait_until(deadline) {
            if self.orders.setup.config.display.adapter != named {
                return Ok(Leaving::AnotherIsNamed);
            }
            let (started, mut period) = (Instant::now(), BLACK_PERIOD);
            let is_shown = presenter.present(self.orders.viewport(), &mut |screen, target| {
                if let Some(seed) = self.orders.seed.clone() {
                    let stage = Stage::new(&gpu, screen, self.orders.setup.clone());
                    let snowfall = snowfall.get_or_insert_with(|| Snowfall::new(&stage, &seed, self.tick));
                    snowfall.follow(&stage, &seed);
                    period = snowfall.draw(target, deadline, self.orders.cadence.refresh)?;
                    self.report(&snowfall.engine);
                } else {
                    draw_black(&gpu, target);
                }
                self.orders.awaits_refresh = self.pane.ask_for_refresh.as_ref().map(|ask| ask()).is_some();
                Ok(())
            })?;
            if !is_shown {
                deadline = Instant::now() + RETRY_PERIOD;
                continue;
            }
            self.has_drawn = true;
            if let Some(snowfall) = snowfall.as_mut().filter(|snowfall| snowfall.engine.is_painting()) {
                snowfall.engine.paint(pacing::painting_time(started.elapsed(), period))?;
            }
            #[cfg(test)]
            self.orders.borrower.take().map(|borrower| borrower.send(gpu.device.clone()));
            deadline = self.orders.cadence.next_deadline(deadline, Instant::now(), period);
        }
        Ok(Leaving::OutputDropped)
    }

    fn open(&mut self, named: Option<&str>) -> anyhow::Result<(Gpu, Box<dyn Presenter>)> {
        let (opened, size) = (self.drivers.open_with_surface(named), self.orders.viewport());
        #[cfg(x11)]
        if let Some(window) = self.pane.x11_window {
            use crate::host::x11::Copier;

            // Drivers refuse some depths of screen, but the server takes pixels of any.
            let gpu = match &opened {
                Ok((gpu, _)) => Some(gpu.clone()).filter(Copier::is_faster_for),
                Err(_) => self.drivers.open(named).ok(),
            };
            match gpu.map(|gpu| Copier::new(&gpu, window, size).map(|copier| (gpu, copier))) {
                Some(Ok((gpu, copier))) => {
                    self.adapter = Some(gpu.adapter.get_info());
                    return Ok((gpu, Box::new(copier)));
                }
                Some(Err(reason)) if opened.is_err() => return Err(reason),
                Some(Err(reason)) => log::debug!("not copying frames to the X server: {reason:#}"),
                None => {}
            }
        }
        let (gpu, surface) = opened?;
        self.adapter = Some(gpu.adapter.get_info());
        Ok((gpu.clone(), Box::new(Swapchain::new(&gpu, surface, size)?)))
    }

    fn report(&mut self, engine: &Engine) {
        self.tick = engine.tick();
        if self.orders.seed.as_ref() != Some(engine.seed()) {
            (self.on_renewal)(self.orders.seed.insert(engine.seed().clone()));
        }
        if self.announced.as_ref() != Some(engine.seed()) {
            journal::landscape_shown(self.announced.insert(engine.seed().clone()));
        }
        if let Some(stats) = &mut self.stats {
            stats.count(1, engine);
        }
    }
}

fn draw_black(gpu: &Gpu, target: &wgpu::Texture) {
    let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
    gpu.submit("black", |encoder| drop(begin_pass(encoder, "black", &[&view_of(target)], clear)));
}
