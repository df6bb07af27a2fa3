//! Frames of two kinds take turns, so that a machine whose speed wanders slows both alike.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use crate::engine::EngineInputs;
use crate::gpu::{AdapterKind, Gpu};

pub const TICKS_A_FRAME: u64 = 2;
/// Each kind is timed for two whole rounds of the backdrop, after one to warm up, but for no fewer frames than this.
const FEWEST_FRAMES_A_ROUND: u64 = 30;

/// The cost of kind 0 over that of kind 1. `draw` is given the kind and the frame's number.
///
/// A software adapter is charged its CPU time, and reads each frame back as it has to for a window.
pub fn take_turns(
    inputs: &EngineInputs,
    mut draw: impl FnMut(usize, u64, &mut wgpu::CommandEncoder, &wgpu::Texture),
) -> anyhow::Result<f64> {
    let (gpu, size) = (&inputs.gpu, inputs.screen.size);
    let is_software = gpu.kind == AdapterKind::Software;
    let round = (inputs.quality().round_ticks() as u64 / TICKS_A_FRAME).max(FEWEST_FRAMES_A_ROUND);
    let target = gpu.canvas("frame", size, inputs.screen.format);
    let staging = gpu.staging(u64::from(Gpu::row_bytes(size.width)) * u64::from(size.height));
    let mut window = vec![0; staging.size() as usize];

    let mut costs = [Duration::ZERO; 2];
    for frame in 0..3 * round {
        for (kind, cost) in costs.iter_mut().enumerate() {
            let (clock, cpu) = (Instant::now(), ProcessTime::try_now()?);
            gpu.submit("frame", |encoder| draw(kind, frame, encoder, &target));
            gpu.finish()?;
            if is_software {
                let copy = |encoder: &mut _| Gpu::copy_rows(encoder, &target, 0..size.height, &staging);
                gpu.read_through(&staging, copy, |pixels| window.copy_from_slice(pixels))?;
            }
            if frame >= round {
                *cost += if is_software { cpu.try_elapsed()? } else { clock.elapsed() };
            }
        }
    }
    Ok(costs[0].div_duration_f64(costs[1]))
}
