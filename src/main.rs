//! snowhill, a GPU snowfall screensaver. Each module uses only those above it; `docs/architecture.md` has the tour.

// A screensaver must not open a console window.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod clock;
mod files;
mod geometry;
mod journal;
mod random;
mod workers;

mod config;
mod import;
mod scene;

mod gpu;
mod render;
mod sim;

mod almanac;
mod engine;
mod host;
#[cfg(feature = "studio")]
mod studio;

mod bench;
mod desktop;
mod film;

mod cli;

#[cfg(test)]
mod testing;

fn main() -> std::process::ExitCode {
    cli::run()
}
