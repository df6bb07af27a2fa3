//! The commands and flags.

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::settings::Settings;
use super::{bench, config, desk, idle, inspect, install, manuals, render, saver, spelling, terrain};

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
