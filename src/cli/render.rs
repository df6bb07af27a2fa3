//! `snowhill render`

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::arguments::{Size, Start, parse_fps, parse_time};
use super::settings::{Settings, seed_of};
use super::{BadInput, progress_bar};
use crate::clock::ticks_in;
use crate::engine::{Engine, Stage};
use crate::files;
use crate::host::offscreen::Offscreen;
use crate::random::Seed;

/// A sequence may span at most this many seconds, as `--at` may.
const LONGEST_SEQUENCE: f64 = 24.0 * 3600.0;

#[derive(clap::Args)]
pub struct Options {
    /// The PNG to write. With --frames, F.png becomes F-0001.png and so on
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    #[command(flatten)]
    size: Size,
    /// The time of the (first) frame
    #[arg(long, value_name = "T", default_value = "0", value_parser = parse_time, allow_hyphen_values = true)]
    at: Duration,
    #[command(flatten)]
    start: Start,
    /// Write a sequence of this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), allow_negative_numbers = true)]
    frames: Option<u32>,
    /// The sequence's frames a second
    #[arg(long, value_name = "R", default_value = "30", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: f64,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    check(options)?;
    let stage = Stage { calendar: options.start.calendar(), ..settings.offscreen_stage(options.size.size)? };
    let longest = stage.gpu.longest_texture_side();
    ensure!(
        options.size.size.within(longest) == options.size.size,
        "{} draws at most {longest} pixels a side",
        stage.gpu.name()
    );

    let frames = options.frames.unwrap_or(1);
    let tick_of = |frame: u32| ticks_in(options.at + Duration::from_secs_f64(f64::from(frame) / options.fps));
    let seed = seed_of(&stage.setup.config);
    let mut offscreen = Offscreen::new(stage, &seed, 0);
    let mut progress = Progress::new(tick_of(frames - 1), &offscreen.engine, settings.stats);
    for frame in 0..frames {
        offscreen.run_to(tick_of(frame), |engine| progress.show(engine))?;
        let path = if options.frames.is_some() { numbered(&options.out, frame + 1) } else { options.out.clone() };
        let mut png = Cursor::new(Vec::new());
        offscreen.picture()?.write_to(&mut png, image::ImageFormat::Png)?;
        files::write_atomically(&path, png.get_ref()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Refuses before the long work what would only fail after it.
fn check(options: &Options) -> Result<(), BadInput> {
    let (out, folder) = (options.out.display(), files::folder_of(&options.out));
    if options.out.is_dir() || options.out.file_stem().is_none() {
        return Err(BadInput(format!("--out {out} is a folder; give a file name such as snow.png")));
    }
    if !folder.is_dir() {
        return Err(BadInput(format!("cannot write {out}: there is no folder {}", folder.display())));
    }
    if f64::from(options.frames.unwrap_or(0)) / options.fps > LONGEST_SEQUENCE {
        return Err(BadInput("--frames at this --fps would span more than the limit of 24h".into()));
    }
    Ok(())
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:04}."));
    name.push(path.extension().unwrap_or("png".as_ref()));
    path.with_file_name(name)
}

/// Reports on a long simulation: a bar, the seed of each landscape, and with `--stats` its speed.
pub struct Progress {
    bar: indicatif::ProgressBar,
    seed: Seed,
    stats: Option<crate::host::output::Stats>,
}

impl Progress {
    pub fn new(last_tick: u64, engine: &Engine, prints_stats: bool) -> Self {
        log::info!("seed {}", engine.seed());
        Self { bar: progress_bar(last_tick), seed: engine.seed().clone(), stats: prints_stats.then(Default::default) }
    }

    pub fn show(&mut self, engine: &Engine) {
        if let Some(stats) = &mut self.stats {
            stats.count(engine.tick() - self.bar.position(), engine.landscape().simulation.running());
        }
        self.bar.set_position(engine.tick());
        if *engine.seed() != self.seed {
            self.seed = engine.seed().clone();
            self.bar.suspend(|| log::info!("seed {}", self.seed));
        }
    }
}
