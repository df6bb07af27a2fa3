//! How the snow fares while a landscape is painted, and the memory that it takes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Measurement;
use crate::clock::ticks_in;
use crate::engine::{Engine, EngineInputs, MAPS_KEPT, Timing};
use crate::host::live::driver::Driver;
use crate::host::output::frames::Frames;
use crate::host::output::pacing;
use crate::host::threads;
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

const SETTLED_FRAMES: usize = 120;
const MIB: f64 = 1024.0 * 1024.0;

/// An engine that is run as a live host runs it.
struct LiveRun {
    engine: Engine,
    driver: Driver,
    frames: Frames,
    target: wgpu::Texture,
    period: Duration,
    last_frame: Instant,
    peak_memory: usize,
}

impl LiveRun {
    fn new(inputs: &EngineInputs, name: &LandscapeName) -> Self {
        let mut loaded = LoadedConfig::clone(&inputs.loaded);
        (loaded.config.display.adaptive, loaded.config.scene.renew) = (false, None);
        let inputs = EngineInputs { loaded: Arc::new(loaded), workers: threads::workers(), ..inputs.clone() };
        Self {
            driver: Driver::default(),
            frames: Frames::new(&inputs.gpu),
            target: inputs.gpu.canvas("frame", inputs.screen.size, inputs.screen.format),
            period: pacing::Machine::now(&inputs.gpu, None).frame_period(&inputs.loaded.config.display),
            engine: Engine::new(inputs, name, 0, Timing::Live),
            last_frame: Instant::now(),
            peak_memory: 0,
        }
    }

    /// Gives the time from the last frame to this one.
    fn frame(&mut self) -> anyhow::Result<Duration> {
        let Self { engine, driver, frames, target, period, .. } = self;
        std::thread::sleep(period.saturating_sub(self.last_frame.elapsed()));
        let gap = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        driver.begin_frame();
        let ((), cost) = frames.submit(|encoder| driver.draw(engine, encoder, gap, target))?;
        driver.end_frame(engine, cost, *period);
        self.peak_memory = self.peak_memory.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
        Ok(gap)
    }

    fn change(&mut self, change: impl FnOnce(&mut LoadedConfig)) {
        let mut loaded = LoadedConfig::clone(&self.engine.inputs().loaded);
        change(&mut loaded);
        self.engine.reconfigure(Arc::new(loaded));
    }

    /// Runs until it is true, and gives the gaps between the frames, shortest first.
    fn until(&mut self, mut is_done: impl FnMut(&Engine) -> bool) -> anyhow::Result<Vec<Duration>> {
        let mut gaps = vec![self.period];
        while !is_done(&self.engine) {
            gaps.push(self.frame()?);
        }
        gaps.sort_unstable();
        Ok(gaps)
    }

    /// The same with painting at full speed and few frames, for when only the outcome matters.
    fn hurry_until(&mut self, mut is_done: impl FnMut(&Engine) -> bool) -> anyhow::Result<()> {
        const JOBS_A_FRAME: u32 = 20;
        while !is_done(&self.engine) {
            self.engine.paint(JOBS_A_FRAME);
            self.frame()?;
        }
        Ok(())
    }
}

/// Watches a landscape from its start until it has been finished for a while. Then it changes a colour, and lets the
/// next landscape be painted.
pub fn watch_start(inputs: &EngineInputs, name: &LandscapeName) -> anyhow::Result<Vec<Measurement>> {
    let started = Instant::now();
    let mut run = LiveRun::new(inputs, name);
    run.last_frame = started.checked_sub(run.period).unwrap_or(started);
    run.frame().and_then(|_| inputs.gpu.finish())?;
    let first_frame = started.elapsed();
    run.last_frame = Instant::now();
    let gaps = run.until(|engine| !engine.is_painting())?;
    run.until(Engine::is_settled)?;
    let mut frames_left = (0..SETTLED_FRAMES).rev();
    let settled_gap = run.until(|_| frames_left.next().is_none())?[SETTLED_FRAMES / 2];
    let peak_memory = run.peak_memory as f64 / MIB;

    let recoloring = Instant::now();
    run.change(|loaded| loaded.config.terrain.shadow.0.reverse());
    run.until(|engine| engine.landscape().is_presentable())?;
    let recoloring = recoloring.elapsed();
    run.hurry_until(Engine::is_settled)?;

    let frame = 4.0 * f64::from(inputs.screen.size.width) * f64::from(inputs.screen.size.height);
    let gpu_memory = || inputs.gpu.memory_in_use().map_or(f64::NAN, |bytes| (bytes as f64 - frame) / MIB);
    run.engine.skip_to(run.engine.tick() + MAPS_KEPT);
    let later = run.engine.tick() + ticks_in(Duration::from_secs(1));
    run.until(|engine| engine.tick() >= later).and_then(|_| inputs.gpu.finish())?;
    let (settled_memory, mut renewing_memory) = (gpu_memory(), f64::NAN);
    run.change(|loaded| loaded.config.scene.renew = Some(Duration::from_secs(1)));
    run.hurry_until(|engine| {
        renewing_memory = renewing_memory.max(gpu_memory());
        engine.landscape().name != *name
    })?;

    let gap_vs_settled = |percent: usize| gaps[(gaps.len() - 1) * percent / 100].div_duration_f64(settled_gap);
    let figures = [
        ("recolor_s", recoloring.as_secs_f64(), "from a change of colour to a picture in it"),
        ("first_frame_ms", first_frame.as_secs_f64() * 1e3, "from an open device to the first frame of snow"),
        (
            "gap_vs_settled",
            gap_vs_settled(100),
            "the longest gap between frames while painting, over the usual one afterwards",
        ),
        ("gap_99_vs_settled", gap_vs_settled(99), "the same for 99% of the gaps"),
        ("peak_memory_mib", peak_memory, "resident, at its highest after any of those frames"),
        ("gpu_memory_mib", settled_memory, "the textures and buffers of a settled scene"),
        ("gpu_memory_renewing_mib", renewing_memory, "the same at its highest, while the next is painted and faded in"),
    ];
    Ok(figures.map(Measurement::from).into())
}
