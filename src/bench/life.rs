//! What it costs that the landscape lives.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use crate::engine::{EngineInputs, Landscape};
use crate::gpu::{AdapterKind, Gpu};
use crate::render::DustPath;

const TICKS_A_FRAME: u64 = 2;
/// Each kind is timed for two whole rounds of the backdrop, after one to warm up, but for no fewer frames than this.
const FEWEST_FRAMES_A_ROUND: u64 = 30;

/// Frames of each kind take turns, so that a machine whose speed wanders slows both alike. The landscape is painted.
///
/// A software adapter is charged its CPU time, and reads each frame back as it has to for a window.
pub fn life_vs_still(inputs: &EngineInputs, landscape: &mut Landscape) -> anyhow::Result<f64> {
    let (gpu, size, edition) = (&inputs.gpu, inputs.screen.size, landscape.painter(inputs).prime());
    let is_software = gpu.kind == AdapterKind::Software;
    let round = (inputs.quality().round_ticks() as u64 / TICKS_A_FRAME).max(FEWEST_FRAMES_A_ROUND);
    let mut renderers = [(); 2].map(|()| landscape.new_renderer(inputs, DustPath::Fastest));
    renderers[1].stop_life();
    let target = gpu.canvas("frame", size, inputs.screen.format);
    let staging = gpu.staging(u64::from(Gpu::row_bytes(size.width)) * u64::from(size.height));
    let mut window = vec![0; staging.size() as usize];

    let (mut costs, mut tick) = ([Duration::ZERO; 2], 0);
    for frame in 0..3 * round {
        for (renderer, cost) in renderers.iter_mut().zip(&mut costs) {
            let (clock, cpu) = (Instant::now(), ProcessTime::try_now()?);
            gpu.submit("frame", |encoder| {
                for _ in 0..TICKS_A_FRAME {
                    tick += 1;
                    landscape.simulation.step(gpu, encoder, tick, landscape.weather.at(0));
                }
                renderer.follow(encoder, edition, frame * TICKS_A_FRAME);
                renderer.set_time(&landscape.weather.outlook(frame * TICKS_A_FRAME, 1.0));
                renderer.draw(encoder, &landscape.simulation, &target);
            });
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
