//! `snowhill render`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::outcome::BadInput;
use super::progress::Progress;
use super::settings::{Settings, landscape_of, offscreen};
use super::values::{Size, Start, parse_fps, parse_time};
use crate::clock::{TICKS_PER_SECOND, ticks_in};
use crate::engine::EngineInputs;
use crate::files::{self, Replacement};
use crate::film::{Encoder, Film, FilmSpec, Footage, Format, FrameMoment, Shoot, TooShort};
use crate::geometry::Viewport;

/// A film or a sequence may span at most this many seconds, as `--at` may.
const LONGEST_SEQUENCE: f64 = 24.0 * 3600.0;
const MOST_FILES: u32 = 100_000;
const USUAL_DURATION: Duration = Duration::from_secs(10);
const USUAL_FPS: f64 = 30.0;
/// A GIF counts in hundredths of a second, and browsers slow down frames that are shorter than two.
const GIF_FPS: f64 = 25.0;
const FASTEST_GIF: f64 = 50.0;
const LONGEST_WEBP_SIDE: u32 = 16_383;
/// A frame takes about as long as this many ticks, for the progress bar.
const FRAME_WORK: u64 = 60;

#[derive(clap::Args)]
pub struct Options {
    /// The file to write, or - for standard output. Its extension chooses the format. In a sequence of pictures, F.png
    /// becomes F-0001.png and so on
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, value_parser = OsStringValueParser::new().try_map(parse_out))]
    out: PathBuf,
    /// The format, whatever the file is called
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    size: Size,
    /// The time of the (first) frame
    #[arg(long, value_name = "T", default_value = "0", value_parser = parse_time, allow_hyphen_values = true)]
    at: Duration,
    #[command(flatten)]
    start: Start,
    /// The length of a film, or of a sequence of pictures [default for a film: 10s]
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true, conflicts_with = "frames")]
    duration: Option<Duration>,
    /// The same as a number of frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), allow_negative_numbers = true)]
    frames: Option<u32>,
    /// Their frames a second [default: 30, and 25 for a GIF]
    #[arg(long, value_name = "R", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: Option<f64>,
    /// Make the last frame lead into the first
    #[arg(long = "loop")]
    is_loop: bool,
    /// Draw only the snow, on nothing, as PNG, WebP, WebM or MOV
    #[arg(long)]
    transparent: bool,
}

/// A name may start with one dash. With two it is a flag, and the name has been forgotten.
fn parse_out(text: OsString) -> Result<PathBuf, &'static str> {
    if text.as_encoded_bytes().starts_with(b"--") {
        Err("expected a file's name; write ./ before one like this")
    } else {
        Ok(text.into())
    }
}

/// The options, checked and with all their defaults.
struct Request<'a> {
    /// None for standard output.
    path: Option<&'a Path>,
    format: Format,
    size: Viewport,
    fps: f64,
    /// None for a single picture.
    frames: Option<u32>,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let job = Request::of(options).map_err(BadInput)?;
    // A bird or a fox could not get back to where it started.
    let settings = &if options.is_loop { settings.beneath("scene.creatures=false") } else { settings.clone() };
    let loaded = settings.strict()?;
    let cannot_write = || format!("cannot write {}", job.path.unwrap_or("to standard output".as_ref()).display());
    let (has_alpha, is_loop) = (options.transparent, options.is_loop);
    let start = |film| Encoder::start(FilmSpec { film, size: job.size, fps: job.fps, has_alpha, is_loop }, job.path);
    let mut encoder = job.format.film().map(start).transpose().with_context(cannot_write)?;

    let (frames, name) = (job.frames.unwrap_or(1), landscape_of(&loaded.config));
    let running = job.moment(options, if options.is_loop { 0 } else { frames - 1 }).tick;
    let shoot = |footage: &mut Footage, progress: &mut Progress, frame: u32| {
        let moment = job.moment(options, frame);
        footage.run_to(moment.tick.min(running), |footage, tick| progress.show(tick, footage.showing()))?;
        if frame == 0 && options.is_loop {
            let begun = footage.begin_loop(job.ticks(), || progress.bar.tick());
            begun.map_err(|error| if error.is::<TooShort>() { BadInput(error.to_string()).into() } else { error })?;
        }
        footage.frame(moment)
    };
    // Until the first frame has been written, another adapter can take over.
    let (mut footage, mut progress, mut picture) = offscreen(&loaded, job.size, |inputs| {
        let longest = inputs.gpu.longest_texture_side();
        ensure!(job.size.within(longest) == job.size, "{} draws at most {longest} pixels a side", inputs.gpu.name());
        let subject = if options.transparent { Shoot::SnowAlone } else { Shoot::Landscape };
        let mut footage = Footage::new(EngineInputs { calendar: options.start.calendar(), ..inputs }, &name, subject);
        let mut progress = Progress::new(running + u64::from(frames) * FRAME_WORK, &name, settings.stats);
        shoot(&mut footage, &mut progress, 0).map(|first| (footage, progress, first))
    })?;
    // The painting says nothing of how long the rest will take.
    progress.bar.reset_eta();
    for frame in 0..frames {
        if frame > 0 {
            picture = shoot(&mut footage, &mut progress, frame)?;
        }
        match (&mut encoder, job.path_of(frame)) {
            (Some(encoder), _) => encoder.write(picture.as_bytes()).with_context(cannot_write)?,
            (None, Some(path)) => files::write_atomically(&path, &job.format.encode(&picture)?)
                .with_context(|| format!("cannot write {}", path.display()))?,
            (None, None) => {
                match io::stdout().write_all(&job.format.encode(&picture)?).and_then(|()| io::stdout().flush()) {
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                    outcome => outcome.with_context(cannot_write)?,
                }
            }
        }
        progress.bar.inc(FRAME_WORK);
    }
    encoder.map_or(Ok(()), Encoder::finish).with_context(cannot_write)
}

impl<'a> Request<'a> {
    /// Refuses before the long work what would only fail after it.
    fn of(options: &'a Options) -> Result<Self, String> {
        let path = Some(&*options.out).filter(|path| path.as_os_str() != "-");
        let format = options.format.map_or_else(|| Format::of(&options.out), Ok)?;
        let film = format.film();
        let fps = options.fps.unwrap_or(if film == Some(Film::Gif) { GIF_FPS } else { USUAL_FPS });
        let duration = options.duration.or(film.and(Some(USUAL_DURATION)));
        let frames = options.frames.or(duration.map(|duration| (duration.as_secs_f64() * fps).round() as u32));
        let asked = options.size.size;
        let even = Viewport::new(asked.width.next_multiple_of(2), asked.height.next_multiple_of(2));
        let job = Self { path, format, fps, frames, size: if film == Some(Film::Mp4) { even } else { asked } };

        let count = frames.unwrap_or(1);
        let refusals = [
            (
                options.transparent && !format.has_alpha(),
                "--transparent needs a format with alpha: .png, .webp, .webm or .mov",
            ),
            (count == 0, "--duration is too short for one frame at this --fps"),
            (
                f64::from(frames.unwrap_or(0)) / fps > LONGEST_SEQUENCE,
                "--frames at this --fps would span more than the limit of 24h",
            ),
            (film.is_none() && count > MOST_FILES, "a sequence has at most 100,000 pictures"),
            (film == Some(Film::Gif) && fps > FASTEST_GIF, "a GIF has at most 50 frames a second"),
            (
                format == Format::Webp && asked.within(LONGEST_WEBP_SIDE) != asked,
                "WebP has at most 16,383 pixels a side",
            ),
            (
                options.is_loop && (count < 2 || job.ticks() < 2),
                "--loop needs a film, or a sequence by --duration or --frames",
            ),
            (
                path.is_none() && io::stdout().is_terminal(),
                "standard output is a terminal: send it to a file or a program",
            ),
        ];
        refusals.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, refusal)| Err(refusal))?;
        job.check_path()?;
        if job.size != asked {
            log::warn!("players need even sides in an MP4, so it is {}x{}", even.width, even.height);
        }
        Ok(job)
    }

    fn check_path(&self) -> Result<(), String> {
        let Some((given, first)) = self.path.zip(self.path_of(0)) else { return Ok(()) };
        let (out, folder) = (given.display(), files::folder_of(given));
        if given.is_dir() || given.file_stem().is_none() {
            return Err(format!("--out {out} is a folder; give a file name such as snow.png"));
        }
        if !folder.is_dir() {
            return Err(format!("cannot write {out}: there is no folder {}", folder.display()));
        }
        Replacement::begin(&first).map(drop).map_err(|error| format!("cannot write {}: {error}", first.display()))
    }

    fn path_of(&self, frame: u32) -> Option<PathBuf> {
        let path = self.path?;
        if self.frames.is_none() || self.format.film().is_some() {
            return Some(path.to_owned());
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{:04}.", frame + 1));
        name.push(path.extension().unwrap_or("png".as_ref()));
        Some(path.with_file_name(name))
    }

    /// Its length, to the nearest.
    fn ticks(&self) -> u64 {
        (f64::from(self.frames.unwrap_or(0)) / self.fps * TICKS_PER_SECOND as f64).round() as u64
    }

    /// A film falls between ticks where it has to, so as not to judder. A picture is always of a whole one.
    fn moment(&self, options: &Options, frame: u32) -> FrameMoment {
        let (start, seconds) = (ticks_in(options.at) as f64, f64::from(frame) / self.fps);
        match self.frames {
            Some(frames) if options.is_loop => {
                FrameMoment::after(start + self.ticks() as f64 * f64::from(frame) / f64::from(frames))
            }
            _ if self.format.film().is_some() => FrameMoment::after(start + seconds * TICKS_PER_SECOND as f64),
            _ => FrameMoment { tick: ticks_in(options.at + Duration::from_secs_f64(seconds)), blend: 1.0 },
        }
    }
}
