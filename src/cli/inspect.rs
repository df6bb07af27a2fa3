//! `snowhill inspect`

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::progress::Progress;
use super::settings::{Settings, landscape_of, offscreen};
use super::values::{Size, Start, parse_fps, parse_time};
use crate::clock::ticks_in;
use crate::engine::EngineInputs;
use crate::gpu::Gpu;
use crate::host::offscreen::Offscreen;
use crate::scene::ground::ON_HILL;
use crate::sim::{Cover, Flake, Layer, State};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    size: Size,
    /// How long to simulate
    #[arg(long, value_name = "T", default_value = "0", value_parser = parse_time, allow_hyphen_values = true)]
    at: Duration,
    #[command(flatten)]
    start: Start,
    /// Advance in frames of 1/F seconds. The result is the same at any rate
    #[arg(long, value_name = "F", default_value = "60", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: f64,
    /// List every flake as well
    #[arg(long)]
    flakes: bool,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let loaded = settings.strict()?;
    let name = landscape_of(&loaded.config);
    offscreen(&loaded, options.size.size, |inputs| {
        let inputs = EngineInputs { calendar: options.start.calendar(), ..inputs };
        report(Offscreen::new(inputs, &name, 0), options, settings)
    })
}

fn report(mut offscreen: Offscreen, options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let last_tick = ticks_in(options.at);
    let mut progress = Progress::new(last_tick, offscreen.engine.name(), settings.stats);
    let mut frame = 0.0;
    while offscreen.engine.tick() < last_tick {
        frame += 1.0;
        let frame_end = ticks_in(Duration::from_secs_f64(frame / options.fps));
        offscreen.run_to(frame_end.min(last_tick), |engine| {
            progress.show(engine.tick(), (engine.name(), engine.landscape().simulation.running()))
        })?;
    }
    drop(progress);

    let (engine, gpu) = (&offscreen.engine, offscreen.engine.gpu());
    let (scene, layers) = (&engine.landscape().scene, &engine.landscape().simulation.layers);
    let pools = layers.iter().map(|layer| layer.flakes.read(gpu)).collect::<anyhow::Result<Vec<_>>>()?;
    let count = |state: State| pools.iter().flatten().filter(|flake| flake.state() == state).count();
    let weather = engine.weather();
    let summary = json!({
        "seed": scene.seed.to_string(),
        "place": scene.place.name(),
        "preset": engine.landscape().loaded.config.general.preset,
        "snowed": short(weather.snowed),
        "ticks": engine.tick(),
        "states": State::ALL.iter().map(|&state| (state.name().to_owned(), count(state).into())).collect::<Map<_, _>>(),
        "cover": cover_on_hill(gpu, &layers[0], scene.width)?,
        "weather": { "intensity": short(weather.intensity), "wind": short(weather.wind) },
    });

    super::outcome::print(|output| {
        if !options.flakes {
            return writeln!(output, "{summary:#}");
        }
        // Millions of flakes are written one by one, and never held as a tree.
        write!(output, "{},\n  \"flakes\": [", format!("{summary:#}").trim_end_matches('}').trim_end())?;
        let flakes =
            layers.iter().zip(&pools).flat_map(|(layer, pool)| pool.iter().map(|flake| describe(flake, layer)));
        for (index, flake) in flakes.enumerate() {
            write!(output, "{}\n    {flake}", if index == 0 { "" } else { "," })?;
        }
        writeln!(output, "\n  ]\n}}")
    })
}

fn describe(flake: &Flake, layer: &Layer) -> Value {
    json!({
        "x": short(flake.position.x),
        "y": short(flake.position.y),
        "state": flake.state().name(),
        "alpha": short(flake.alpha),
        "layer": layer.band.plane.map_or(-1, |plane| plane as i64),
        "kind": flake.kind().name(),
    })
}

fn cover_on_hill(gpu: &Gpu, layer: &Layer, width: f32) -> anyhow::Result<Value> {
    let cover: Vec<Cover> = gpu.read_buffer(&layer.buffers.cover)?;
    let on_screen = layer
        .ground
        .ledges
        .iter()
        .zip(cover)
        .filter(|(ledge, _)| ledge.flags & ON_HILL != 0 && (0.0..width).contains(&ledge.x));
    let depths: Vec<f32> = on_screen.map(|(_, cover)| cover.depth).collect();
    let mean = depths.iter().fold(0.0, |sum, depth| sum + depth) / depths.len().max(1) as f32;
    Ok(json!({ "mean_depth": short(mean), "max_depth": short(depths.into_iter().fold(0.0, f32::max)) }))
}

/// The shortest decimal that stands for an `f32`, without the digits that widening it would add.
fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().ok().into()
}
