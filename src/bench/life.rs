//! What it costs that the landscape lives.

use super::turns::{TICKS_A_FRAME, take_turns};
use crate::engine::{EngineInputs, Landscape};
use crate::render::DustPath;

/// The landscape is painted.
pub fn life_vs_still(inputs: &EngineInputs, landscape: &mut Landscape) -> anyhow::Result<f64> {
    let revision = landscape.painter(inputs).prime();
    let mut renderers = [(); 2].map(|()| landscape.new_renderer(inputs, DustPath::Fastest));
    renderers[1].stop_life();
    let mut ticks = 1..;
    take_turns(inputs, |kind, frame, encoder, target| {
        for tick in ticks.by_ref().take(TICKS_A_FRAME as usize) {
            landscape.simulation.step(&inputs.gpu, encoder, tick, landscape.weather.at(0));
        }
        renderers[kind].follow(encoder, revision, frame * TICKS_A_FRAME);
        renderers[kind].set_time(&landscape.weather.outlook(frame * TICKS_A_FRAME, 1.0));
        renderers[kind].draw(encoder, &landscape.simulation, target);
    })
}
