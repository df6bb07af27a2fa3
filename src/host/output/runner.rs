//! The render thread's loop, and all that outlives a device.

use std::time::{Duration, Instant};

use super::backoff::Backoff;
use super::cpu_budget::CpuBudget;
use super::frames::Frames;
use super::live_snow::{Beat, Bookmark, Canvas, LiveSnow, draw_plain};
use super::orders::Orders;
use super::pacing::Machine;
use super::span::Panorama;
use super::swapchain::Presenter;
use super::{Content, Pane, Stats, presenters};
use crate::engine::{Engine, EngineInputs};
use crate::gpu::{Drivers, Gpu, survive};
use crate::host::threads;
use crate::journal;
use crate::render::Screen;
use crate::scene::LandscapeName;
use crate::workers::Workers;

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
    on_renewal: Box<dyn Fn(&LandscapeName) + Send>,
    bookmark: Bookmark,
    announced: Option<LandscapeName>,
    has_drawn: bool,
    workers: Workers,
    /// The device in use.
    gpu: Option<Gpu>,
}

/// All that lasts as long as one device.
struct Device {
    gpu: Gpu,
    frames: Frames,
    /// One for each pane.
    presenters: Vec<Box<dyn Presenter>>,
    panorama: Option<Panorama>,
    snow: LiveSnow,
    cpu_budget: CpuBudget,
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
        on_renewal: Box<dyn Fn(&LandscapeName) + Send>,
    ) -> Self {
        let (drivers, stats) = (Drivers::for_window(panes[0].window.clone()), prints_stats.then(Stats::default));
        let (bookmark, announced, has_drawn, gpu) = Default::default();
        let workers = threads::workers();
        Self { panes, content, drivers, orders, stats, on_renewal, bookmark, announced, has_drawn, workers, gpu }
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        let mut backoff = Backoff::default();
        loop {
            let started = Instant::now();
            let outcome = survive(|| self.run_on_one_device());
            self.orders.panes.iter_mut().for_each(|pane| pane.awaits_refresh = false);
            let error = match (outcome, self.gpu.take()) {
                (Ok(Leaving::OutputDropped), _) => return Ok(()),
                (Ok(Leaving::AnotherIsNamed), _) => continue,
                // As when a driver cannot compile a shader.
                (Err(error), Some(gpu)) if self.drivers.give_up_on(&gpu, &error) => continue,
                (Err(error), Some(_)) => error,
                (Err(error), None) if !self.has_drawn => return Err(error),
                (Err(error), None) => {
                    self.drivers.forgive();
                    error
                }
            };
            let wait = backoff.report(&error, started.elapsed());
            if !self.orders.wait_until(Instant::now() + wait) {
                return Ok(());
            }
        }
    }

    fn run_on_one_device(&mut self) -> anyhow::Result<Leaving> {
        let named = self.orders.loaded.config.display.adapter.clone();
        let mut device = self.open(named.as_deref())?;
        log::debug!("drawing with {}", device.gpu.name());
        let mut due = Instant::now();
        while self.orders.wait_until(due) {
            let display = &self.orders.loaded.config.display;
            if display.adapter != named {
                return Ok(Leaving::AnotherIsNamed);
            }
            let is_overlay = matches!(self.content, Content::Overlay);
            let mut machine = Machine::now(&device.gpu, self.orders.cadence.refresh);
            if !machine.may_economise(display) {
                device.cpu_budget = CpuBudget::default();
            }
            machine.is_busy = is_overlay || device.cpu_budget.is_slowed();
            let period = if self.orders.name.is_some() { machine.frame_period(display) } else { BLACK_PERIOD };
            let beat =
                Beat { due, period, holds_still: machine.holds_still(display), most_snow: device.cpu_budget.share() };
            let stands_back = is_overlay && self.orders.windows.is_none();
            device.is_at_rest &= !std::mem::take(&mut self.orders.has_changed) && (beat.holds_still || stands_back);
            device.is_at_rest &= device.snow.landscape.as_ref().is_none_or(Engine::is_settled);
            if device.is_at_rest || !self.present(&mut device, beat)? {
                due = Instant::now() + RETRY_PERIOD;
                continue;
            }
            self.has_drawn = true;
            self.report(&device.snow);
            if device.snow.is_settled() {
                device.gpu.keep();
            }
            device.cpu_budget.after_frame(device.snow.is_settled() && !is_overlay);
            #[cfg(test)]
            self.orders.borrower.take().map(|borrower| borrower.send(device.gpu.clone()));
            due = self.orders.cadence.next_deadline(due, Instant::now(), period);
        }
        Ok(Leaving::OutputDropped)
    }

    fn open(&mut self, named: Option<&str>) -> anyhow::Result<Device> {
        let (gpu, surfaces) = presenters::open_device(&mut self.drivers, &self.panes, named)?;
        self.gpu = Some(gpu.clone());
        let is_see_through = matches!(self.content, Content::Overlay);
        let panes = self.panes.iter().zip(&self.orders.panes).zip(surfaces);
        let presenters = panes
            .map(|((pane, state), surface)| presenters::best(&gpu, pane, surface, state.viewport(), is_see_through));
        let presenters = presenters.collect::<anyhow::Result<_>>()?;
        let panorama = if let Content::Spanned(span) = &self.content { Some(Panorama::new(&gpu, span)) } else { None };
        Ok(Device {
            frames: Frames::new(&gpu),
            gpu,
            presenters,
            panorama,
            snow: LiveSnow::default(),
            cpu_budget: CpuBudget::default(),
            is_at_rest: false,
        })
    }

    /// Shows a frame in each pane that takes one. False if none did.
    fn present(&mut self, device: &mut Device, beat: Beat) -> anyhow::Result<bool> {
        let Device { gpu, frames, presenters, panorama, snow, is_at_rest, .. } = device;
        snow.driver.begin_frame();
        let mut targets = Vec::new();
        for (index, (presenter, state)) in presenters.iter_mut().zip(&self.orders.panes).enumerate() {
            if state.takes_a_frame() {
                targets.extend(presenter.acquire(state.viewport())?.map(|(screen, texture)| (index, screen, texture)));
            }
        }
        let Some((_, first_screen, first_target)) = targets.first() else { return Ok(false) };
        let (screen, picture) =
            panorama.as_ref().map_or((*first_screen, first_target.clone()), |span| (span.screen, span.picture.clone()));
        let cost;
        (*is_at_rest, cost) = frames.submit(|encoder| {
            let has_come_to_rest = self.draw(gpu, snow, screen, (encoder, &picture), beat);
            for (index, _, target) in &targets {
                if let Some(panorama) = panorama {
                    panorama.excerpts[*index].draw(gpu, encoder, target);
                }
                presenters[*index].after_drawing(encoder);
            }
            has_come_to_rest
        })?;
        let mut is_shown = false;
        for (index, ..) in targets {
            let ask_for_refresh = self.panes[index].ask_for_refresh.as_ref();
            ask_for_refresh.iter().for_each(|ask| ask());
            is_shown |= presenters[index].present()?;
            self.orders.panes[index].awaits_refresh = ask_for_refresh.is_some();
        }
        snow.end_frame(cost, beat);
        Ok(is_shown)
    }

    /// Says whether the picture has come to rest.
    fn draw(&self, gpu: &Gpu, snow: &mut LiveSnow, screen: Screen, canvas: Canvas, beat: Beat) -> bool {
        let mut inputs = EngineInputs::new(gpu, screen, self.orders.loaded.clone(), self.workers.clone());
        if let Content::Spanned(span) = &self.content {
            inputs.monitors = span.shares();
        }
        let color = match (&self.content, &self.orders.name, &self.orders.windows) {
            (Content::Overlay, Some(name), Some(windows)) => {
                return snow.draw_overlay(inputs, (name, windows), beat, canvas);
            }
            (Content::Overlay, ..) => wgpu::Color::TRANSPARENT,
            (_, Some(name), _) => return snow.draw_landscape(inputs, (name, self.bookmark), beat, canvas),
            (_, None, _) => wgpu::Color::BLACK,
        };
        draw_plain(canvas, color);
        true
    }

    fn report(&mut self, snow: &LiveSnow) {
        if let Some(stats) = self.stats.as_mut().filter(|_| self.orders.name.is_some()) {
            stats.count(1, snow.flakes());
        }
        let Some(engine) = &snow.landscape else { return };
        self.bookmark = Bookmark { tick: engine.tick(), winter: Some(engine.landscape().weather.winter) };
        if self.orders.name.as_ref() != Some(engine.name()) {
            (self.on_renewal)(self.orders.name.insert(engine.name().clone()));
        }
        if self.announced.as_ref() != Some(engine.name()) {
            let is_slide = self.orders.loaded.slideshow.is_some();
            journal::landscape_shown(self.announced.insert(engine.name().clone()), is_slide);
        }
    }
}
