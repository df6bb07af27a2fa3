//! The commands and flags, and the values that several of them share.

use std::time::Duration;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use jiff::civil::DateTime;

use super::settings::Settings;
use super::{bench, config, desk, idle, inspect, install, manuals, render, saver, spelling, terrain};
use crate::almanac::Calendar;
use crate::geometry::Viewport;

const LONGEST_SIDE: u32 = 16_384;
const LATEST_TIME: Duration = Duration::from_secs(24 * 3600);

/// A snowfall screensaver. With no command it covers every monitor until you touch a key or the pointer.
#[derive(Parser)]
#[command(name = "snowhill", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub saver: saver::Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Let it snow over your desktop, and settle on your windows
    Overlay(desk::Options),
    /// Show the landscape behind your windows
    Wallpaper(desk::WallpaperOptions),
    /// Make snowhill the screensaver of your desktop, for this user
    Install(install::Options),
    /// Undo what install did
    Uninstall(install::DryRun),
    /// Start the screensaver whenever the desktop has been idle. It does not lock the screen
    Idle(idle::Options),
    /// Describe the graphics, the desktop and the config, with a next step for each problem
    Doctor,
    /// Write the man pages and shell completions, for packagers
    #[command(hide = true)]
    Manuals(manuals::Options),
    /// Tune the scene by eye, and draw shapes into it
    #[cfg(feature = "studio")]
    Studio,
    /// Draw a picture, a sequence or a film. Needs no display
    Render(render::Options),
    /// Print the nearest hill. Needs no GPU
    Terrain(terrain::Options),
    /// Run the simulation and print what the GPU holds, as JSON
    Inspect(inspect::Options),
    /// Write, locate, print or check the config
    Config(config::Options),
    /// Time each pass at several flake counts
    Bench(bench::Options),
}

impl Arguments {
    /// The whole command line. clap's own global flags would drop a `--set` before the command for one after it.
    pub fn definition() -> clap::Command {
        Settings::augment_args(Self::command()).mut_subcommands(Settings::augment_args)
    }

    /// Exits with status 2 on bad arguments.
    pub fn from_command_line() -> (Self, Settings) {
        let matches = Self::definition().get_matches_from(spelling::standard(std::env::args_os().collect()));
        let read = || -> Result<_, clap::Error> {
            let mut settings = Settings::from_arg_matches(&matches)?;
            if let Some((name, after)) = matches.subcommand() {
                let is_given =
                    |id: &&clap::Id| matches.value_source(id.as_str()) == Some(clap::parser::ValueSource::CommandLine);
                let saver_flags = saver::Options::augment_args(clap::Command::new("saver"));
                if let Some(flag) = saver_flags.get_arguments().find(|flag| is_given(&flag.get_id())) {
                    let message = format!(
                        "--{} before a command is for the screensaver itself, not for `{name}`",
                        flag.get_long().unwrap_or_default()
                    );
                    return Err(Self::definition().error(clap::error::ErrorKind::ArgumentConflict, message));
                }
                settings.overlay(Settings::from_arg_matches(after)?);
            }
            Ok((Self::from_arg_matches(&matches)?, settings))
        };
        read().unwrap_or_else(|error| error.exit())
    }
}

#[derive(Args)]
pub struct Size {
    /// The size of the screen in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size, allow_hyphen_values = true)]
    pub size: Viewport,
}

#[derive(Args)]
pub struct Start {
    /// The local time at --at 0, which the preset "clock" follows, as in 2027-01-01T07:30:00 [default: the present]
    #[arg(long, value_name = "TIME", value_parser = parse_local_time)]
    now: Option<DateTime>,
}

impl Start {
    pub fn calendar(&self) -> Calendar {
        Calendar::From(self.now.unwrap_or_else(|| Calendar::Real.at(0)))
    }
}

fn parse_local_time(text: &str) -> Result<DateTime, String> {
    text.trim().parse().map_err(|_| "expected a local date and time with no zone, such as 2027-01-01T07:30:00".into())
}

pub fn parse_size(text: &str) -> Result<Viewport, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Viewport::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected a size such as 1920x1080, each side from 1 to {LONGEST_SIDE}"))
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    time.filter(|time| *time <= LATEST_TIME)
        .ok_or_else(|| "expected a time from 0 to 24h, such as 2.5, 90s or \"1h 30m\"".into())
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.trim().parse().ok().filter(|fps| (0.001..=1000.0).contains(fps));
    fps.ok_or_else(|| "expected a number of frames a second from 0.001 to 1000".into())
}
