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
mod outcome;
mod progress;
mod reload;
mod render;
mod saver;
mod settings;
mod spelling;
#[cfg(feature = "studio")]
mod studio;
mod terrain;
mod values;
mod wall;

use std::process::ExitCode;

use self::arguments::{Arguments, Command};
use self::outcome::BadInput;

pub fn run() -> ExitCode {
    if let Some(status) = crate::import::svg::child::serve() {
        return status;
    }
    #[cfg(windows)]
    crate::host::win32::scr::attach_to_terminal();
    crate::host::offscreen::quieten_drivers();
    crate::host::threads::return_large_blocks_when_freed();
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
        Some(Command::Manuals(options)) => manuals::run(&options, Arguments::definition()),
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
