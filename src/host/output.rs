//! One screen's render thread, the same for every live host: it paces frames, and survives a lost device.
//!
//! Each output has a thread and a device of its own, because acquiring a frame can block.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::governor::Governor;
use super::pacing::{self, Backoff};
use super::stats::Stats;
use super::swapchain::{Presenter, Swapchain};
use crate::clock::Ticker;
use crate::engine::{Engine, Stage, Timing};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, begin_pass, survive, view_of};
use crate::import::Setup;
use crate::journal;
use crate::random::Seed;

/// How long to wait when the surface has no frame to give, or has only to stay black.
const IDLE_PERIOD: Duration = Duration::from_millis(250);

pub type SurfaceMaker = Box<dyn Fn(&wgpu::Instance) -> anyhow::Result<wgpu::Surface<'static>> + Send>;

pub struct OutputSpec {
    pub instance: wgpu::Instance,
    /// Called first on the caller's thread, as some platforms insist, and on the render thread after a loss.
    pub make_surface: SurfaceMaker,
    /// The same window, if it is one on the X server at `DISPLAY`.
    #[cfg(x11)]
    pub x11_window: Option<u32>,
    /// In pixels. Nothing is drawn while a side is zero.
    pub size: [u32; 2],
    /// None keeps the screen black.
    pub setup: Option<Arc<Setup>>,
    pub seed: Seed,
    pub prints_stats: bool,
    /// Called when another landscape comes on by itself.
    pub on_renewal: Box<dyn Fn(&Seed) + Send>,
    /// Called if not even one frame can be drawn. The output then ends.
    pub on_failure: Box<dyn FnOnce(anyhow::Error) + Send>,
}

pub enum Command {
    Resize([u32; 2]),
    /// While hidden, nothing is simulated or drawn.
    Hide(bool),
    Reconfigure(Arc<Setup>),
    Show(Seed),
    /// Hands over the device that draws the next frame.
    #[cfg(test)]
    LendDevice(Sender<wgpu::Device>),
}

/// The thread ends when this is dropped. Nobody waits for it.
pub struct Output(Sender<Command>);

impl Output {
    pub fn spawn(spec: OutputSpec) -> anyhow::Result<Self> {
        let (sender, commands) = mpsc::channel();
        let OutputSpec { instance, make_surface, size, setup, seed, prints_stats, on_renewal, on_failure, .. } = spec;
        let surface = survive(|| make_surface(&instance));
        let stats = prints_stats.then(Stats::default);
        let wishes = Wishes {
            commands,
            size,
            is_hidden: false,
            setup,
            seed,
            is_over: false,
            #[cfg(test)]
            borrower: None,
        };
        let runner = Runner {
            instance,
            make_surface,
            wishes,
            stats,
            on_renewal,
            #[cfg(x11)]
            x11_window: spec.x11_window,
            tick: 0,
            announced: None,
            has_drawn: false,
            adapter: None,
            failed: Vec::new(),
        };
        std::thread::Builder::new()
            .name("output".into())
            .spawn(move || surface.and_then(|surface| runner.run(surface)).unwrap_or_else(on_failure))?;
        Ok(Self(sender))
    }

    pub fn send(&self, command: Command) {
        // A thread that has ended has reported why.
        self.0.send(command).ok();
    }
}

/// What the host wants shown, with its commands so far applied.
struct Wishes {
    commands: Receiver<Command>,
    size: [u32; 2],
    is_hidden: bool,
    setup: Option<Arc<Setup>>,
    seed: Seed,
    is_over: bool,
    #[cfg(test)]
    borrower: Option<Sender<wgpu::Device>>,
}

impl Wishes {
    /// Takes commands until `deadline`, and on for as long as there is nothing to see. False once the output is dropped.
    fn wait_until(&mut self, deadline: Instant) -> bool {
        while !self.is_over {
            let is_paused = self.is_hidden || self.size.contains(&0);
            let patience = if is_paused { Duration::MAX } else { deadline.saturating_duration_since(Instant::now()) };
            match self.commands.recv_timeout(patience) {
                Ok(Command::Resize(size)) => self.size = size,
                Ok(Command::Hide(is_hidden)) => self.is_hidden = is_hidden,
                Ok(Command::Reconfigure(setup)) => self.setup = Some(setup),
                Ok(Command::Show(seed)) => self.seed = seed,
                #[cfg(test)]
                Ok(Command::LendDevice(borrower)) => self.borrower = Some(borrower),
                Err(RecvTimeoutError::Timeout) => return true,
                Err(RecvTimeoutError::Disconnected) => self.is_over = true,
            }
        }
        false
    }

    fn viewport(&self) -> Viewport {
        Viewport::new(self.size[0], self.size[1])
    }
}

/// What outlives a device.
struct Runner {
    instance: wgpu::Instance,
    make_surface: SurfaceMaker,
    #[cfg(x11)]
    x11_window: Option<u32>,
    wishes: Wishes,
    stats: Option<Stats>,
    on_renewal: Box<dyn Fn(&Seed) + Send>,
    tick: u64,
    announced: Option<Seed>,
    has_drawn: bool,
    /// The one that was opened last.
    adapter: Option<wgpu::AdapterInfo>,
    /// Adapters that opened and then could not draw even one frame, as when a driver cannot compile a shader.
    failed: Vec<(wgpu::AdapterInfo, String)>,
}

impl Runner {
    fn run(mut self, surface: wgpu::Surface<'static>) -> anyhow::Result<()> {
        let mut surface = Some(surface);
        let mut backoff = Backoff::default();
        loop {
            let started = Instant::now();
            let Err(error) = survive(|| self.run_on_one_device(surface.take())) else {
                return Ok(());
            };
            if !self.has_drawn {
                let Some(adapter) = self.adapter.take() else { return Err(error) };
                let cause = format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ");
                log::warn!("giving up on {} ({:?}): {cause}", adapter.name, adapter.backend);
                self.failed.push((adapter, cause));
                continue;
            }
            let (wait, is_news) = backoff.after_failure(started.elapsed());
            if is_news {
                log::warn!("{error:#}; starting again");
            }
            if !self.wishes.wait_until(Instant::now() + wait) {
                return Ok(());
            }
        }
    }

    fn run_on_one_device(&mut self, surface: Option<wgpu::Surface<'static>>) -> anyhow::Result<()> {
        let surface = surface.map_or_else(|| (self.make_surface)(&self.instance), Ok)?;
        let gpu = Gpu::open_another(&self.instance, Some(&surface), &self.failed)?;
        self.adapter = Some(gpu.adapter.get_info());
        log::debug!("drawing with {}", gpu.name());
        let mut presenter = self.presenter(&gpu, surface)?;
        let mut snow = None;
        let (mut deadline, mut period) = (Instant::now(), IDLE_PERIOD);
        while self.wishes.wait_until(deadline) {
            let started = Instant::now();
            let is_shown = presenter.present(self.wishes.viewport(), &mut |screen, target| {
                period = match self.wishes.setup.clone() {
                    Some(setup) => self.draw_snow(Stage::new(&gpu, screen, setup), &mut snow, target)?,
                    None => draw_black(&gpu, target),
                };
                Ok(())
            })?;
            if !is_shown {
                deadline = Instant::now() + IDLE_PERIOD;
                continue;
            }
            self.has_drawn = true;
            if let Some(snow) = snow.as_mut().filter(|snow| snow.engine.is_painting()) {
                snow.engine.paint(pacing::painting_time(started.elapsed(), period))?;
            }
            #[cfg(test)]
            self.wishes.borrower.take().map(|borrower| borrower.send(gpu.device.clone()));
            deadline = pacing::next_deadline(deadline, Instant::now(), period);
        }
        Ok(())
    }

    fn presenter(&self, gpu: &Gpu, surface: wgpu::Surface<'static>) -> anyhow::Result<Box<dyn Presenter>> {
        #[cfg(x11)]
        if let Some(window) = self.x11_window {
            match super::x11::SharedMemory::new(gpu, window, self.wishes.viewport()) {
                Ok(shared) => return Ok(Box::new(shared)),
                Err(reason) => log::debug!("not presenting through shared memory: {reason:#}"),
            }
        }
        Ok(Box::new(Swapchain::new(gpu, surface, self.wishes.viewport())?))
    }

    /// Returns the time until the next frame.
    fn draw_snow(&mut self, stage: Stage, snow: &mut Option<Snow>, target: &wgpu::Texture) -> anyhow::Result<Duration> {
        let snow = snow.get_or_insert_with(|| Snow::new(&stage, &self.wishes.seed, self.tick));
        let Snow { engine, ticker, governor, last_frame } = snow;
        if !Arc::ptr_eq(&stage.setup, &engine.stage().setup) {
            warn_if_too_many(&stage);
            engine.reconfigure(stage.setup.clone());
        }
        engine.resize(stage.screen.size);
        if *engine.seed() != self.wishes.seed {
            engine.show(&self.wishes.seed);
        }

        let started = Instant::now();
        engine.advance(ticker.ticks_after(last_frame.replace(started).map_or(Duration::ZERO, |last| started - last)));
        engine.draw(target, ticker.blend());
        stage.gpu.finish()?;

        let setup = engine.landscape().setup.clone();
        let config = &setup.config;
        let period = pacing::frame_period(config.display.fps, stage.gpu.is_software());
        engine.thin_to(if config.display.adaptive {
            // Painting slows frames for a while, which is no reason to thin the snow for good.
            let allowed = if engine.is_painting() { 2 * period } else { period };
            governor.after_frame(started.elapsed(), allowed, config.snow.count)
        } else {
            1.0
        });
        self.tick = engine.tick();
        if self.wishes.seed != *engine.seed() {
            self.wishes.seed.clone_from(engine.seed());
            (self.on_renewal)(engine.seed());
        }
        if self.announced.as_ref() != Some(engine.seed()) {
            journal::landscape_shown(self.announced.insert(engine.seed().clone()));
        }
        if let Some(stats) = &mut self.stats {
            stats.count(1, engine);
        }
        Ok(period)
    }
}

/// What is lost with a device.
struct Snow {
    engine: Engine,
    ticker: Ticker,
    governor: Governor,
    last_frame: Option<Instant>,
}

impl Snow {
    fn new(stage: &Stage, seed: &Seed, tick: u64) -> Self {
        warn_if_too_many(stage);
        let engine = Engine::new(stage.clone(), seed, tick, Timing::Live);
        Self { engine, ticker: Ticker::default(), governor: Governor::default(), last_frame: None }
    }
}

fn warn_if_too_many(stage: &Stage) {
    stage.check_pool().unwrap_or_else(|problem| log::warn!("{problem}, so that many are shown"));
}

fn draw_black(gpu: &Gpu, target: &wgpu::Texture) -> Duration {
    let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
    gpu.submit("black", |encoder| drop(begin_pass(encoder, "black", &[&view_of(target)], clear)));
    4 * IDLE_PERIOD
}
