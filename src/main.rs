//! snowhill, a GPU snowfall screensaver. Each module uses only those above it; `docs/architecture.md` has the tour.

mod clock;
mod files;
mod geometry;
mod journal;
mod random;

mod config;
mod import;
mod scene;

mod gpu;
mod render;
mod sim;

mod engine;
mod host;

mod bench;
mod cli;

#[cfg(test)]
mod testing;

fn main() -> std::process::ExitCode {
    cli::run()
}
