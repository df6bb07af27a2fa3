//! The command line: the arguments, and a file for each command.

mod arguments;
mod bench;
mod config;
mod desk;
mod doctor;
mod idle;
mod inspect;
mod install;
mod manuals;
mod progress;
mod render;
mod saver;
mod settings;
mod spelling;
#[cfg(feature = "studio")]
mod studio;
mod terrain;
mod wall;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;

use self::arguments::{Arguments, Command};

/// The fault is in what the user gave, not in the machine. It ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

pub fn run() -> ExitCode {
    #[cfg(windows)]
    crate::host::win32::scr::attach_to_terminal();
    crate::host::offscreen::quieten_drivers();
    crate::journal::start();
    let (arguments, settings) = Arguments::from_command_line();
    let outcome = match arguments.command {
        None => saver::run(&arguments.saver, &settings),
        Some(Command::Overlay(options)) => desk::overlay(&options, &settings),
        Some(Command::Wallpaper(options)) => desk::wallpaper(&options, &settings),
        Some(Command::Install(options)) => install::install(&options, &settings),
        Some(Command::Uninstall(options)) => install::uninstall(&options),
        Some(Command::Idle(options)) => idle::run(&options, &settings),
        Some(Command::Doctor) => doctor::run(&settings),
        Some(Command::Manuals(options)) => manuals::run(&options),
        #[cfg(feature = "studio")]
        Some(Command::Studio) => studio::run(&settings),
        Some(Command::Render(options)) => render::run(&options, &settings),
        Some(Command::Terrain(options)) => terrain::run(&options, &settings),
        Some(Command::Inspect(options)) => inspect::run(&options, &settings),
        Some(Command::Config(options)) => config::run(&options, &settings),
        Some(Command::Bench(options)) => bench::run(&options, &settings),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    log::error!("{error:#}");
    crate::host::exit_now(if error.is::<BadInput>() { 2 } else { 1 })
}

/// Writes a result to standard output. A reader that has seen enough and closed the pipe is no failure.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Shows on a terminal only, and leaves no trace.
fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta} left");
    let style = style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar());
    indicatif::ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
