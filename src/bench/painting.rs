//! What it costs to paint a landscape, and how the snow fares meanwhile.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::Measurement;
use crate::clock::Ticker;
use crate::engine::{Engine, EngineInputs, Landscape, Timing};
use crate::host::output::pacing;
use crate::import::LoadedConfig;
use crate::random::Seed;
use crate::render::Task;

const SETTLED_FRAMES: usize = 120;
const MIB: f64 = 1024.0 * 1024.0;

/// Runs the engine as a live host does, from its start until its landscape has been finished for a while.
/// Then it changes a colour.
pub fn watch_start(inputs: &EngineInputs, seed: &Seed) -> anyhow::Result<Vec<Measurement>> {
    let started = Instant::now();
    let target = inputs.gpu.canvas("frame", inputs.screen.size, inputs.screen.format);
    let mut engine = Engine::new(inputs.clone(), seed, 0, Timing::Live);
    let period = pacing::Machine::now(&inputs.gpu, None).frame_period(&inputs.loaded.config.display);
    let (mut ticker, mut gap) = (Ticker::default(), Duration::ZERO);
    let mut peak_memory = 0;
    // Gives the frame's time, and that with the painting after it.
    let mut frame = |engine: &mut Engine| {
        let started = Instant::now();
        engine.advance(ticker.ticks_after(gap.max(period)));
        engine.draw(&target, ticker.blend());
        inputs.gpu.finish()?;
        let drawing = started.elapsed();
        engine.paint(pacing::painting_time(drawing, period))?;
        gap = started.elapsed();
        peak_memory = peak_memory.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
        std::thread::sleep(period.saturating_sub(gap));
        anyhow::Ok((drawing, gap))
    };

    let (drawing, gap) = frame(&mut engine)?;
    let first_frame = started.elapsed() - gap.max(period) + drawing;
    let mut gaps = vec![period];
    while engine.is_painting() {
        gaps.push(frame(&mut engine)?.1.max(period));
    }
    gaps.sort_unstable();
    let mut settled = (0..SETTLED_FRAMES).map(|_| Ok(frame(&mut engine)?.0)).collect::<anyhow::Result<Vec<_>>>()?;
    settled.sort_unstable();
    let settled_gap = settled[SETTLED_FRAMES / 2].max(period);

    let mut recolored = LoadedConfig::clone(&inputs.loaded);
    recolored.config.terrain.shadow.0.reverse();
    let recoloring = Instant::now();
    engine.reconfigure(Arc::new(recolored));
    while !engine.landscape().is_presentable() {
        frame(&mut engine)?;
    }
    let figures = [
        ("recolor_s", recoloring.elapsed().as_secs_f64(), "from a change of colour to a draft in it"),
        ("first_frame_ms", first_frame.as_secs_f64() * 1e3, "from an open device to the first frame of snow"),
        (
            "gap_vs_settled",
            gaps[gaps.len() - 1].div_duration_f64(settled_gap),
            "the longest gap between frames while painting, over the usual one afterwards",
        ),
        (
            "gap_99_vs_settled",
            gaps[gaps.len() * 99 / 100].div_duration_f64(settled_gap),
            "the same for 99% of the gaps",
        ),
        ("peak_memory_mib", peak_memory as f64 / MIB, "resident, at its highest after any of those frames"),
    ];
    Ok(figures.map(Measurement::from).into())
}

/// A stage of painting, and its seconds on the clock and of CPU time.
pub type StageCost = (&'static str, [f64; 2]);

/// Paints a landscape with nothing else going on.
pub fn time_stages(
    inputs: &EngineInputs,
    landscape: &mut Landscape,
) -> anyhow::Result<(Vec<StageCost>, Vec<Measurement>)> {
    let cpu_started = ProcessTime::try_now()?;
    let mut costs: BTreeMap<Task, [f64; 2]> = BTreeMap::new();
    let mut presentable = None;
    let easel = landscape.easel(inputs);
    loop {
        let (clock, cpu) = (Instant::now(), ProcessTime::try_now()?);
        let Some(task) = easel.paint()? else { break };
        inputs.gpu.finish()?;
        let [seconds, cpu_seconds] = costs.entry(task).or_default();
        *seconds += clock.elapsed().as_secs_f64();
        *cpu_seconds += cpu.try_elapsed()?.as_secs_f64();
        if easel.is_presentable() {
            presentable.get_or_insert(cpu_started.try_elapsed()?);
        }
    }
    let figures = [
        ("presentable_cpu_s", presentable.unwrap_or_default().as_secs_f64(), "painting a whole landscape, in draft"),
        ("finished_cpu_s", cpu_started.try_elapsed()?.as_secs_f64(), "painting it to the end, drafts included"),
    ];
    Ok((costs.into_iter().map(|(task, cost)| (task.name(), cost)).collect(), figures.map(Measurement::from).into()))
}
