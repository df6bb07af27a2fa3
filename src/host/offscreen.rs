//! Runs the engine with no display, exactly to the tick.

use std::ops::Range;
use std::sync::Arc;

use image::RgbImage;

use crate::engine::{Engine, EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT};
use crate::import::LoadedConfig;
use crate::render::Screen;
use crate::scene::LandscapeName;
use crate::sim::MOST_QUEUED_TICKS;
use crate::workers::Workers;

/// Waiting after this many keeps the driver's queue short.
const MOST_QUEUED_JOBS: u32 = 8;

pub struct Offscreen {
    pub engine: Engine,
}

pub fn inputs(gpu: &Gpu, loaded: LoadedConfig, size: Viewport) -> EngineInputs {
    EngineInputs::new(gpu, Screen { size, format: PICTURE_FORMAT }, Arc::new(loaded), Workers::at_once())
}

/// Finishes the painting, and draws the moment that lies `blend` of the way from the tick before to this one.
pub fn draw(engine: &mut Engine, target: &wgpu::Texture, blend: f32) -> anyhow::Result<()> {
    let gpu = engine.gpu().clone();
    while engine.is_painting() {
        engine.paint(MOST_QUEUED_JOBS);
        gpu.finish()?;
    }
    gpu.submit("frame", |encoder| engine.draw(encoder, target, blend));
    Ok(())
}

/// Takes a subject through these ticks in batches that keep the driver's queue short, and reports the tick after each.
pub fn run_ticks<T>(
    gpu: &Gpu,
    subject: &mut T,
    ticks: Range<u64>,
    advance: impl Fn(&mut T, &mut wgpu::CommandEncoder, Range<u64>),
    mut progress: impl FnMut(&T, u64),
) -> anyhow::Result<()> {
    for start in ticks.clone().step_by(MOST_QUEUED_TICKS as usize) {
        let end = ticks.end.min(start + MOST_QUEUED_TICKS);
        gpu.submit("ticks", |encoder| advance(subject, encoder, start..end));
        gpu.finish()?;
        progress(subject, end);
    }
    Ok(())
}

impl Offscreen {
    pub fn new(inputs: EngineInputs, name: &LandscapeName, tick: u64) -> Self {
        Self { engine: Engine::new(inputs, name, tick, Timing::Exact) }
    }

    /// Calls `progress` now and then on the way.
    pub fn run_to(&mut self, tick: u64, mut progress: impl FnMut(&Engine)) -> anyhow::Result<()> {
        let (gpu, ticks) = (self.engine.gpu().clone(), self.engine.tick()..tick);
        let advance =
            |engine: &mut Engine, encoder: &mut _, ticks: Range<u64>| engine.advance(encoder, ticks.end - ticks.start);
        run_ticks(&gpu, &mut self.engine, ticks, advance, |engine, _| progress(engine))
    }

    #[cfg_attr(not(feature = "studio"), allow(dead_code))]
    pub fn picture(&mut self) -> anyhow::Result<RgbImage> {
        let frame = self.engine.gpu().canvas("frame", self.engine.inputs().screen.size, PICTURE_FORMAT);
        draw(&mut self.engine, &frame, 1.0)?;
        self.engine.gpu().read_picture(&frame)
    }
}

/// Makes Mesa's Vulkan drivers present through shared memory, for a compositor that takes no dmabuf.
/// Call it before any thread starts.
#[cfg(freedesktop)]
#[allow(unsafe_code)]
pub fn present_through_shared_memory() {
    // SAFETY: there is no other thread yet that could read the environment.
    unsafe { std::env::set_var("MESA_VK_WSI_DEBUG", "sw") };
}

/// Where there is no session, keeps Mesa's layer for choosing adapters from printing errors about Wayland.
/// Call it before any thread starts.
#[allow(unsafe_code)]
pub fn quieten_drivers() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: there is no other thread yet that could read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
