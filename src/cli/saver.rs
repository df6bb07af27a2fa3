//! `snowhill` with no command: the screensaver, or the same in a window.

use std::sync::{Mutex, PoisonError};

use super::arguments::parse_size;
use super::settings::{Settings, refuse, seed_of};
use crate::config::{Severity, Watcher};
use crate::geometry::Viewport;
use crate::host::windows::{self, Message, Mode};
use crate::import::Importer;
use crate::journal;

#[derive(clap::Args)]
pub struct Options {
    /// Run in a window that reloads the config when it is saved. Esc closes it, and F11 toggles full screen
    #[arg(long)]
    windowed: bool,
    /// The size of that window in pixels [default: display.window_size]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "windowed", allow_hyphen_values = true)]
    size: Option<Viewport>,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    if options.windowed { run_windowed(options, settings) } else { run_full_screen(settings) }
}

fn run_full_screen(settings: &Settings) -> anyhow::Result<()> {
    journal::keep_log();
    let setup = settings.forgiving();
    let seed = seed_of(&setup.config);
    windows::run(windows::event_loop()?, Mode::Saver, setup, seed, settings.stats)
}

fn run_windowed(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let setup = settings.strict()?;
    let [width, height] = setup.config.display.window_size.as_uvec2().to_array();
    let mode = Mode::Windowed(options.size.unwrap_or(Viewport::new(width, height)));
    let event_loop = windows::event_loop()?;

    let (proxy, reloaded, importer) = (event_loop.create_proxy(), settings.clone(), Mutex::new(Importer::default()));
    let reload = move || {
        let (setup, faults) = reloaded.load(&mut importer.lock().unwrap_or_else(PoisonError::into_inner));
        if refuse(&faults, Severity::Error).is_err() {
            return log::warn!("keeping the last good config");
        }
        log::info!("reloaded the config");
        proxy.send_event(Message::Reloaded(Box::new(setup))).ok();
    };
    let watcher = settings.sources().file.map(|file| Watcher::new(&file.path, reload)).transpose();
    let _watcher = watcher.inspect_err(|error| log::warn!("cannot watch the config for changes: {error:#}"));

    let seed = seed_of(&setup.config);
    windows::run(event_loop, mode, setup, seed, settings.stats)
}
