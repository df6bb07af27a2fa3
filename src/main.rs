//! snowhill, a GPU snowfall screensaver. Each module uses only those above it; `docs/architecture.md` has the tour.

// A screensaver must not open a console window.
#![cfg_attr(not(test), windows_subsystem = "windows")]
// The browser has no use for much of what it shares with the desktop.
#![cfg_attr(web, allow(dead_code, unused_imports))]

mod clock;
mod files;
mod geometry;
#[cfg(not(web))]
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
#[cfg(not(web))]
mod host;
#[cfg(web)]
mod host {
    pub mod live;
    pub mod web;
}
#[cfg(not(web))]
mod film;
#[cfg(feature = "studio")]
mod studio;

#[cfg(not(web))]
mod bench;
#[cfg(not(web))]
mod desktop;

#[cfg(not(web))]
mod cli;

#[cfg(test)]
mod testing;

/// The worker's script calls `host::web`.
#[cfg(web)]
fn main() {}

#[cfg(not(web))]
fn main() -> std::process::ExitCode {
    cli::run()
}
