//! What it costs to paint a landscape.

use std::collections::BTreeMap;
use std::time::Instant;

use cpu_time::ProcessTime;

use super::Measurement;
use crate::engine::{EngineInputs, Landscape};
use crate::render::Stage;

/// A stage of painting, and its seconds on the clock and of CPU time.
pub type StageCost = (&'static str, [f64; 2]);

/// Paints a landscape with nothing else going on.
pub fn time_stages(
    inputs: &EngineInputs,
    landscape: &mut Landscape,
) -> anyhow::Result<(Vec<StageCost>, Vec<Measurement>)> {
    let cpu_started = ProcessTime::try_now()?;
    let mut costs: BTreeMap<Stage, [f64; 2]> = BTreeMap::new();
    let mut presentable = None;
    let painter = landscape.painter(inputs);
    loop {
        let (clock, cpu) = (Instant::now(), ProcessTime::try_now()?);
        let Some(stage) = painter.paint(&inputs.workers, None)? else { break };
        inputs.gpu.finish()?;
        let [seconds, cpu_seconds] = costs.entry(stage).or_default();
        *seconds += clock.elapsed().as_secs_f64();
        *cpu_seconds += cpu.try_elapsed()?.as_secs_f64();
        if painter.is_presentable() {
            presentable.get_or_insert(cpu_started.try_elapsed()?);
        }
    }
    let figures = [
        ("presentable_cpu_s", presentable.unwrap_or_default().as_secs_f64(), "painting a whole landscape, in draft"),
        ("finished_cpu_s", cpu_started.try_elapsed()?.as_secs_f64(), "painting it to the end, drafts included"),
    ];
    let mut stages: Vec<StageCost> = Vec::new();
    for (stage, [seconds, cpu_seconds]) in costs {
        match stages.last_mut().filter(|(name, _)| *name == stage.name()) {
            Some((_, sum)) => *sum = [sum[0] + seconds, sum[1] + cpu_seconds],
            None => stages.push((stage.name(), [seconds, cpu_seconds])),
        }
    }
    Ok((stages, figures.map(Measurement::from).into()))
}
