//! What it costs that the landscape lives.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use crate::engine::{EngineInputs, Landscape};
use crate::gpu::Gpu;
use crate::render::DustPath;

const TICKS_A_FRAME: u64 = 2;
/// Two whole rounds of the slowest sweep, after one to warm up.
const WARMING_FRAMES: u64 = 90;
const TIMED_FRAMES: u64 = 180;

/// Frames of each kind take turns, so that a machine whose speed wanders slows both alike. The landscape is painted.
///
/// A software adapter is charged its CPU time, and reads each frame back as it has to for a window.
pub fn life_vs_still(inputs: &EngineInputs, landscape: &mut Landscape) -> anyhow::Result<f64> {
    let (gpu, size, edition) = (&inputs.gpu, inputs.screen.size, landscape.easel(inputs).edition());
    let mut renderers = [(); 2].map(|()| landscape.new_renderer(inputs, DustPath::Fastest));
    renderers[1].stop_life();
    let target = gpu.canvas("frame", size, inputs.screen.format);
    let staging = gpu.staging(u64::from(Gpu::row_bytes(size.width)) * u64::from(size.height));
    let mut window = vec![0; staging.size() as usize];

    let (mut costs, mut tick) = ([Duration::ZERO; 2], 0);
    for frame in 0..WARMING_FRAMES + TIMED_FRAMES {
        for (renderer, cost) in renderers.iter_mut().zip(&mut costs) {
            let (clock, cpu) = (Instant::now(), ProcessTime::try_now()?);
            for _ in 0..TICKS_A_FRAME {
                tick += 1;
                landscape.simulation.step(gpu, tick, landscape.weather.at(0));
            }
            renderer.follow(gpu, edition, frame * TICKS_A_FRAME);
            renderer.set_time(gpu, &landscape.weather.outlook(frame * TICKS_A_FRAME, 1.0));
            gpu.submit("frame", |encoder| renderer.draw(encoder, &landscape.simulation, &target));
            gpu.finish()?;
            if gpu.is_software() {
                let copy = |encoder: &mut _| Gpu::copy_rows(encoder, &target, 0..size.height, &staging);
                gpu.read_through(&staging, copy, |pixels| window.copy_from_slice(pixels))?;
            }
            if frame >= WARMING_FRAMES {
                *cost += if gpu.is_software() { cpu.try_elapsed()? } else { clock.elapsed() };
            }
        }
    }
    Ok(costs[0].div_duration_f64(costs[1]))
}
