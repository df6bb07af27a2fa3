//! The benchmark: the painting, each pass at several flake counts, and the ratios that the speed targets are stated in.

mod first_snow;
mod life;
mod live;
mod painting;
mod stopwatch;
mod turns;

use std::sync::Arc;

use glam::{DVec2, Vec2};

pub use self::painting::StageCost;
use self::stopwatch::Stopwatch;
use crate::clock::Timing;
use crate::config::sections::SceneryItem;
use crate::config::sections::Season;
use crate::config::setting::Declared;
use crate::engine::{EngineInputs, Landscape, Now};
use crate::gpu::compute_pass;
use crate::gpu::shader::Shader;
use crate::import::{Figure, LoadedConfig, Shape};
use crate::render::{DustPath, Renderer};
use crate::scene::LandscapeName;
use crate::sim::{self, FLAKE_GROUP, Flake, Simulation};

pub const COPY: Shader = Shader::new("bench/copy", sim::constants);

const COUNTS: [u32; 4] = [1_000, 10_000, 100_000, MILLION];
const MILLION: u32 = 1_000_000;
/// The backdrop is renewed a little at a time, so it is timed over a whole round, of at least this many ticks.
const FEWEST_TICKS: u64 = 12;

pub struct Report {
    pub adapter: String,
    pub timer: &'static str,
    pub rows: Vec<Row>,
    pub stages: Vec<StageCost>,
    pub figures: Vec<Measurement>,
}

pub struct Row {
    pub count: u32,
    /// Milliseconds, averaged over ticks. The last is a whole frame of one tick.
    pub passes: [(&'static str, f64); 8],
}

pub struct Measurement {
    pub name: &'static str,
    pub value: f64,
    pub meaning: &'static str,
}

impl From<(&'static str, f64, &'static str)> for Measurement {
    fn from((name, value, meaning): (&'static str, f64, &'static str)) -> Self {
        Self { name, value, meaning }
    }
}

/// `progress` is told how many parts are done, and of how many.
pub fn run(
    inputs: &EngineInputs,
    name: &LandscapeName,
    more_counts: &[u32],
    progress: impl Fn(u64, u64),
) -> anyhow::Result<Report> {
    let inputs = &EngineInputs { loaded: inputs.config_for(&name.seed, inputs.calendar.at(0)), ..inputs.clone() };
    let has_first_snow = inputs.loaded.config.scene.season == Some(Season::FirstSnow);
    let inputs = &first_snow::in_season(inputs, Season::Winter);
    let mut counts = [&COUNTS, more_counts, &[inputs.loaded.config.snow.count]].concat();
    counts.sort_unstable();
    counts.dedup();
    let stopwatch = Stopwatch::new(&inputs.gpu);
    let parts = counts.len() as u64 + 4;
    let mut done = 0..;
    let mut next_part = || progress(done.next().unwrap_or_default(), parts);

    next_part();
    // A count that cannot be run is refused before any work.
    with_count(inputs, counts[counts.len() - 1]).check_pool().map_err(anyhow::Error::msg)?;
    let mut start_figures = live::watch_start(inputs, name)?;
    if has_first_snow {
        start_figures.extend(first_snow::against_winter(inputs, name)?);
    }
    next_part();
    let mut rig = Rig::new(inputs, name);
    let (stages, painting_figures) = painting::time_stages(inputs, &mut rig.landscape)?;
    let life = life::life_vs_still(inputs, &mut rig.landscape)?;
    let time_count = |&count: &u32| {
        next_part();
        rig.adapt_to(with_count(inputs, count));
        rig.time_passes(&stopwatch)
    };
    let rows = counts.iter().map(time_count).collect::<anyhow::Result<Vec<_>>>()?;
    let frame_at = |count| rows.iter().find(|row| row.count == count).map_or(f64::NAN, |row| row.passes[7].1);
    next_part();
    rig.adapt_to(with_count(inputs, MILLION));
    let step_vs_copy = rig.step_vs_copy(&stopwatch)?;
    let (sprites_vs_tuned, brightness) = rig.sprites_vs_tuned(&stopwatch)?;
    drop(rig);
    next_part();
    let with_items = |items: u32| Rig::new(&with_scenery(&with_count(inputs, MILLION), items), name);
    let (mut one, mut hundred) = (with_items(1), with_items(100));
    let [one, hundred] =
        stopwatch.compare([&mut |encoder| one.steps(encoder), &mut |encoder| hundred.steps(encoder)])?;

    let figures = [
        ("step_vs_copy", step_vs_copy, "a step of 1,000,000 flakes, over reading and writing their buffer"),
        ("sprites_vs_tuned", sprites_vs_tuned, "a frame of 1,000,000 flakes all drawn as sprites, over the real frame"),
        ("brightness_vs_sprites", brightness, "the real frame's mean brightness, over that of the one with sprites"),
        (
            "tenfold_cost",
            frame_at(MILLION) / frame_at(MILLION / 10),
            "a frame of 1,000,000 flakes, over one of 100,000",
        ),
        ("hundred_items_vs_one", hundred / one, "a step of 1,000,000 flakes with 100 scenery items, over one with 1"),
        ("life_vs_still", life, "a settled frame at 30 a second, over one in which only the snow moves"),
        ("bytes_per_flake", size_of::<Flake>() as f64, "in the GPU's memory"),
    ];
    let figures = figures.map(Measurement::from).into_iter().chain(start_figures).chain(painting_figures).collect();
    Ok(Report { adapter: inputs.gpu.name(), timer: stopwatch.kind(), rows, stages, figures })
}

/// The real landscape, with its passes laid open.
struct Rig {
    inputs: EngineInputs,
    landscape: Landscape,
    target: wgpu::Texture,
    tick: u64,
}

impl Rig {
    fn new(inputs: &EngineInputs, name: &LandscapeName) -> Self {
        let landscape = Landscape::new(inputs, name, Now::at(inputs, 0), Timing::Live);
        let target = inputs.gpu.canvas("frame", inputs.screen.size, inputs.screen.format);
        Self { landscape, inputs: inputs.clone(), target, tick: 0 }
    }

    /// It keeps its painting.
    fn adapt_to(&mut self, inputs: EngineInputs) {
        self.landscape.adapt_to(&inputs, Now::at(&inputs, self.tick));
        self.inputs = inputs;
    }

    fn next_tick(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.tick += 1;
        self.landscape.simulation.set_moment(&self.inputs.gpu, encoder, self.tick, self.landscape.weather.at(0));
    }

    /// One whole round of ticks, with every layer's wind and cover.
    fn steps(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.next_tick(encoder);
        (0..sim::SETTLE_TICKS).for_each(|tick| self.landscape.simulation.record_step(encoder, tick));
    }

    fn time_passes(&mut self, stopwatch: &Stopwatch) -> anyhow::Result<Row> {
        let flakes = stopwatch.time(|encoder| {
            self.next_tick(encoder);
            self.landscape.simulation.move_flakes(encoder);
        })?;
        let (weather, revision) = (self.landscape.weather.clone(), self.landscape.painter(&self.inputs).prime());
        let mut renderer = self.landscape.new_renderer(&self.inputs, DustPath::Fastest);
        let (simulation, target, mut tick) = (&self.landscape.simulation, &self.target, self.tick);
        renderer.cut_to(revision);
        let ticks = (self.inputs.quality().round_ticks() as u64).max(FEWEST_TICKS);
        let rounds = sim::SETTLE_TICKS as f64;
        let wind =
            stopwatch.time(|encoder| simulation.layers.iter().for_each(|layer| layer.wind.bake(encoder)))? / rounds;
        let cover =
            stopwatch.time(|encoder| simulation.layers.iter().for_each(|layer| layer.cover.settle(encoder)))? / rounds;
        let backdrop = stopwatch.time(|encoder| {
            for _ in 0..ticks {
                tick += 1;
                renderer.set_time(&weather.outlook(tick, 1.0));
                renderer.backdrop.refresh(encoder, simulation);
            }
        })? / ticks as f64;
        let copy = stopwatch.time(|encoder| renderer.backdrop.draw(encoder, target))?;
        let splat =
            renderer.dust.as_ref().map_or(Ok(0.0), |dust| stopwatch.time(|encoder| dust.splat(encoder, simulation)))?;
        let sprites = stopwatch.time(|encoder| renderer.draw_moving(encoder, simulation, target))?;
        let frame = flakes + wind + cover + backdrop + copy + splat + sprites;
        let passes = [
            ("flakes", flakes),
            ("wind", wind),
            ("cover", cover),
            ("backdrop", backdrop),
            ("copy", copy),
            ("splat", splat),
            ("draw", sprites),
            ("frame", frame),
        ];
        Ok(Row { count: self.inputs.loaded.config.snow.count, passes })
    }

    fn step_vs_copy(&mut self, stopwatch: &Stopwatch) -> anyhow::Result<f64> {
        let copy_of = |layer: &sim::Layer| {
            let bindings =
                [("layer", layer.buffers.settings.binding()), ("flakes", layer.flakes.buffer.as_entire_binding())];
            (self.inputs.gpu.compute(&COPY, &bindings), layer.running().div_ceil(FLAKE_GROUP))
        };
        let copies: Vec<_> = self.landscape.simulation.layers.iter().map(copy_of).collect();
        let mut copy = |encoder: &mut wgpu::CommandEncoder| {
            for _ in 0..sim::SETTLE_TICKS {
                let mut pass = compute_pass(encoder, "copy");
                copies.iter().for_each(|(copy, groups)| copy.dispatch(&mut pass, *groups, 1));
            }
        };
        let [step, copy] = stopwatch.compare([&mut |encoder| self.steps(encoder), &mut copy])?;
        Ok(step / copy)
    }

    /// The ratio of the two frames' times, and that of their brightness.
    fn sprites_vs_tuned(&mut self, stopwatch: &Stopwatch) -> anyhow::Result<(f64, f64)> {
        let [mut plain, mut tuned] =
            [DustPath::Sprites, DustPath::Fastest].map(|path| self.landscape.new_renderer(&self.inputs, path));
        let (gpu, simulation) = (&self.inputs.gpu, &self.landscape.simulation);
        let frame = |renderer: &mut Renderer, simulation: &Simulation, encoder: &mut wgpu::CommandEncoder| {
            simulation.record_step(encoder, 1);
            renderer.draw(encoder, simulation, &self.target);
        };
        let [slow, fast] = stopwatch
            .compare([&mut |encoder| frame(&mut plain, simulation, encoder), &mut |encoder| {
                frame(&mut tuned, simulation, encoder)
            }])?;
        let brightness = |renderer: &mut Renderer| {
            gpu.submit("frame", |encoder| renderer.draw(encoder, simulation, &self.target));
            gpu.read_picture::<image::Rgb<u8>>(&self.target)
                .map(|picture| picture.iter().copied().map(f64::from).sum::<f64>())
        };
        Ok((slow / fast, brightness(&mut tuned)? / brightness(&mut plain)?))
    }
}

fn with_count(inputs: &EngineInputs, count: u32) -> EngineInputs {
    let mut loaded = LoadedConfig::clone(&inputs.loaded);
    loaded.config.snow.count = count;
    EngineInputs { loaded: Arc::new(loaded), ..inputs.clone() }
}

fn with_scenery(inputs: &EngineInputs, items: u32) -> EngineInputs {
    let mut loaded = LoadedConfig::clone(&inputs.loaded);
    (loaded.config.scenery, loaded.figures) = (0..items).map(scattered_item).unzip();
    EngineInputs { loaded: Arc::new(loaded), ..inputs.clone() }
}

/// Tilted bars in a grid over the whole sky, so that each column has several ledges.
fn scattered_item(index: u32) -> (SceneryItem, Option<Figure>) {
    let corners = [DVec2::ZERO, DVec2::new(4.0, 0.0), DVec2::new(4.0, 1.0), DVec2::new(0.0, 1.0)];
    let bar = Shape::new(&[[corners[0], corners[1], corners[2]], [corners[0], corners[2], corners[3]]]);
    let item = SceneryItem {
        position: Some(Vec2::new(0.05 + 0.1 * (index % 10) as f32, 0.3 + 0.065 * (index / 10) as f32)),
        height: Some(0.025),
        rotation: (index * 7 % 41) as f32 - 20.0,
        ..SceneryItem::from_table(&SceneryItem::SECTION.defaults())
    };
    (item, bar.map(Arc::new).map(Figure::Shape))
}
