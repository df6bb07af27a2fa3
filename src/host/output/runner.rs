//! The render thread's loop, and all that outlives a device.

use std::time::{Duration, Instant};

use super::backoff::Backoff;
use super::live_snow::{Beat, LiveSnow, draw_plain};
use super::orders::Orders;
use super::pacing::{self, Machine};
use super::span::Panorama;
use super::swapchain::{DrawFrame, Presenter};
use super::thrift::Thrift;
use super::{Content, Pane, Stats, presenters};
use crate::engine::{Engine, EngineInputs};
use crate::gpu::{Drivers, Gpu, survive};
use crate::journal;
use crate::random::Seed;
use crate::render::{Excerpt, Screen};

/// How long to wait when the surface has no frame to give, or the picture is at rest.
const RETRY_PERIOD: Duration = Duration::from_millis(250);
/// From one frame to the next of a screen that has only to stay black.
const BLACK_PERIOD: Duration = Duration::from_secs(1);

pub struct Runner {
    panes: Vec<Pane>,
    content: Content,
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

/// All that lasts as long as one device.
struct Device {
    gpu: Gpu,
    /// One for each pane.
    presenters: Vec<Box<dyn Presenter>>,
    panorama: Option<Panorama>,
    snow: LiveSnow,
    thrift: Thrift,
    /// Whether every pane shows a picture that another frame would only repeat.
    is_at_rest: bool,
}

/// Why a device that works is left.
enum Leaving {
    OutputDropped,
    AnotherIsNamed,
}

impl Runner {
    /// There is at least one pane.
    pub fn new(
        panes: Vec<Pane>,
        content: Content,
        orders: Orders,
        prints_stats: bool,
        on_renewal: Box<dyn Fn(&Seed) + Send>,
    ) -> Self {
        let (drivers, stats) = (Drivers::for_window(panes[0].window.clone()), prints_stats.then(Stats::default));
        let (tick, announced, has_drawn, adapter) = Default::default();
        Self { panes, content, drivers, orders, stats, on_renewal, tick, announced, has_drawn, adapter }
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        let mut backoff = Backoff::default();
        loop {
            let started = Instant::now();
            let outcome = survive(|| self.run_on_one_device());
            self.orders.panes.iter_mut().for_each(|pane| pane.awaits_refresh = false);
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
        let named = self.orders.loaded.config.display.adapter.clone();
        let mut device = self.open(named.as_deref())?;
        log::debug!("drawing with {}", device.gpu.name());
        let mut due = Instant::now();
        while self.orders.wait_until(due) {
            let (started, display) = (Instant::now(), &self.orders.loaded.config.display);
            if display.adapter != named {
                return Ok(Leaving::AnotherIsNamed);
            }
            let is_overlay = matches!(self.content, Content::Overlay);
            let mut machine = Machine::now(&device.gpu, self.orders.cadence.refresh);
            if !machine.may_economise(display) {
                device.thrift = Thrift::default();
            }
            machine.is_busy = is_overlay || device.thrift.is_slowed();
            let period = if self.orders.seed.is_some() { machine.frame_period(display) } else { BLACK_PERIOD };
            let beat =
                Beat { due, period, holds_still: machine.holds_still(display), most_snow: device.thrift.share() };
            let stands_back = is_overlay && self.orders.windows.is_none();
            device.is_at_rest &= !std::mem::take(&mut self.orders.has_changed) && (beat.holds_still || stands_back);
            device.is_at_rest &= device.snow.landscape.as_ref().is_none_or(Engine::is_settled);
            if device.is_at_rest || !self.present(&mut device, beat)? {
                due = Instant::now() + RETRY_PERIOD;
                continue;
            }
            self.has_drawn = true;
            self.report(&device.snow);
            let engine = device.snow.landscape.as_ref();
            device.thrift.after_frame(engine.is_some_and(|engine| engine.is_settled() && !engine.is_painting()));
            if let Some(engine) = device.snow.landscape.as_mut().filter(|engine| engine.is_painting()) {
                engine.paint(pacing::painting_time(started.elapsed(), period))?;
            }
            #[cfg(test)]
            self.orders.borrower.take().map(|borrower| borrower.send(device.gpu.device.clone()));
            due = self.orders.cadence.next_deadline(due, Instant::now(), period);
        }
        Ok(Leaving::OutputDropped)
    }

    fn open(&mut self, named: Option<&str>) -> anyhow::Result<Device> {
        let (gpu, surfaces) = presenters::open_device(&mut self.drivers, &self.panes, named)?;
        self.adapter = Some(gpu.adapter.get_info());
        let is_see_through = matches!(self.content, Content::Overlay);
        let panes = self.panes.iter().zip(&self.orders.panes).zip(surfaces);
        let presenters = panes
            .map(|((pane, state), surface)| presenters::best(&gpu, pane, surface, state.viewport(), is_see_through));
        let presenters = presenters.collect::<anyhow::Result<_>>()?;
        let panorama = if let Content::Spanned(span) = &self.content { Some(Panorama::new(&gpu, span)) } else { None };
        Ok(Device {
            gpu,
            presenters,
            panorama,
            snow: LiveSnow::default(),
            thrift: Thrift::default(),
            is_at_rest: false,
        })
    }

    /// Shows a frame in each pane that takes one. False if none did.
    fn present(&mut self, device: &mut Device, beat: Beat) -> anyhow::Result<bool> {
        let Device { gpu, presenters, panorama, snow, is_at_rest, .. } = device;
        let mut draw = |screen: Screen, target: &wgpu::Texture| {
            self.draw(gpu, snow, screen, target, beat).map(|has_come_to_rest| *is_at_rest = has_come_to_rest)
        };
        let shown: Vec<bool> = match panorama {
            None => vec![self.present_in(0, &mut *presenters[0], &mut draw)?],
            Some(Panorama { screen, picture, excerpts }) => {
                draw(*screen, picture)?;
                let present = |(index, (presenter, excerpt)): (usize, (&mut Box<dyn Presenter>, &mut Excerpt))| {
                    self.present_in(index, &mut **presenter, &mut |_, target| {
                        excerpt.draw(gpu, target);
                        gpu.check()
                    })
                };
                presenters.iter_mut().zip(excerpts).enumerate().map(present).collect::<anyhow::Result<_>>()?
            }
        };
        for ((state, pane), &is_shown) in self.orders.panes.iter_mut().zip(&self.panes).zip(&shown) {
            state.awaits_refresh |= is_shown && pane.ask_for_refresh.is_some();
        }
        Ok(shown.contains(&true))
    }

    fn present_in(&self, index: usize, presenter: &mut dyn Presenter, draw: DrawFrame) -> anyhow::Result<bool> {
        let (pane, state) = (&self.panes[index], &self.orders.panes[index]);
        let mut draw_and_ask = |screen, target: &wgpu::Texture| {
            draw(screen, target).map(|()| pane.ask_for_refresh.iter().for_each(|ask| ask()))
        };
        Ok(state.takes_a_frame() && presenter.present(state.viewport(), &mut draw_and_ask)?)
    }

    /// Says whether the picture has come to rest.
    fn draw(
        &self,
        gpu: &Gpu,
        snow: &mut LiveSnow,
        screen: Screen,
        target: &wgpu::Texture,
        beat: Beat,
    ) -> anyhow::Result<bool> {
        let inputs = EngineInputs::new(gpu, screen, self.orders.loaded.clone());
        let color = match (&self.content, &self.orders.seed, &self.orders.windows) {
            (Content::Overlay, Some(seed), Some(windows)) => {
                return snow.draw_overlay(inputs, (seed, windows), beat, target);
            }
            (Content::Overlay, ..) => wgpu::Color::TRANSPARENT,
            (_, Some(seed), _) => return snow.draw_landscape(inputs, (seed, self.tick), beat, target),
            (_, None, _) => wgpu::Color::BLACK,
        };
        draw_plain(gpu, target, color);
        Ok(true)
    }

    fn report(&mut self, snow: &LiveSnow) {
        if let Some(stats) = self.stats.as_mut().filter(|_| self.orders.seed.is_some()) {
            stats.count(1, snow.flakes());
        }
        let Some(engine) = &snow.landscape else { return };
        self.tick = engine.tick();
        if self.orders.seed.as_ref() != Some(engine.seed()) {
            (self.on_renewal)(self.orders.seed.insert(engine.seed().clone()));
        }
        if self.announced.as_ref() != Some(engine.seed()) {
            journal::landscape_shown(self.announced.insert(engine.seed().clone()));
        }
    }
}
