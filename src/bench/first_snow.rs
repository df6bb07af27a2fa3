//! What a first snow costs, against the same landscape in winter.

use std::sync::Arc;

use cpu_time::ProcessTime;

use super::Measurement;
use super::turns::{TICKS_A_FRAME, take_turns};
use crate::clock::TICKS_PER_SECOND;
use crate::config::sections::Season;
use crate::engine::{Engine, EngineInputs, Timing};
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

/// Frames are timed from this many ticks on, when the fall has thickened.
const THICKENED: u64 = 40 * TICKS_PER_SECOND;

pub fn in_season(inputs: &EngineInputs, season: Season) -> EngineInputs {
    let mut loaded = LoadedConfig::clone(&inputs.loaded);
    (loaded.config.scene.season, loaded.config.scene.renew) = (Some(season), None);
    EngineInputs { loaded: Arc::new(loaded), ..inputs.clone() }
}

pub fn against_winter(inputs: &EngineInputs, name: &LandscapeName) -> anyhow::Result<Vec<Measurement>> {
    let mut engines =
        [Season::FirstSnow, Season::Winter].map(|season| Engine::new(in_season(inputs, season), name, 0, Timing::Live));
    let (mut waits, mut paintings) = ([0.0; 2], [0.0; 2]);
    for (index, engine) in engines.iter_mut().enumerate() {
        waits[index] = paint_while(engine, |engine| !engine.landscape().is_presentable())?;
        paintings[index] = waits[index] + paint_while(engine, Engine::has_work)?;
        (0..THICKENED / TICKS_PER_SECOND).try_for_each(|_| run_a_second(engine))?;
    }
    let frames = take_turns(inputs, |kind, _, encoder, target| {
        engines[kind].advance(encoder, TICKS_A_FRAME);
        engines[kind].draw(encoder, target, 1.0);
    })?;
    let [snowing, _] = &mut engines;
    while snowing.weather().snowed < 1.0 && snowing.weather().intensity > 0.0 {
        run_a_second(snowing)?;
        paintings[0] += paint_while(snowing, Engine::has_work)?;
    }
    let figures = [
        (
            "first_snow_wait_vs_winter",
            waits[0] / waits[1],
            "the CPU time until a first snow is there in draft, over winter's",
        ),
        ("first_snow_painting_vs_winter", paintings[0] / paintings[1], "all its paintings, over winter's one"),
        ("first_snow_frame_vs_winter", frames, "a frame while it snows in, over one of winter"),
    ];
    Ok(figures.map(Measurement::from).into())
}

/// Gives the CPU seconds that it took.
fn paint_while(engine: &mut Engine, goes_on: impl Fn(&Engine) -> bool) -> anyhow::Result<f64> {
    let started = ProcessTime::try_now()?;
    while goes_on(engine) && engine.has_work() {
        engine.paint(1);
        engine.gpu().finish()?;
    }
    Ok(started.try_elapsed()?.as_secs_f64())
}

fn run_a_second(engine: &mut Engine) -> anyhow::Result<()> {
    engine.gpu().clone().submit("ticks", |encoder| engine.advance(encoder, TICKS_PER_SECOND));
    engine.gpu().finish()
}
