//! The flags that every command takes, and what each kind of command does about a faulty config.

use std::path::PathBuf;

use super::outcome::BadInput;
use crate::config::{Config, ConfigFile, Fault, Severity, Sources};
use crate::engine::EngineInputs;
use crate::geometry::Viewport;
use crate::gpu::Drivers;
use crate::host::offscreen;
use crate::import::{self, Importer, LoadedConfig};
use crate::random::Seed;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// The landscape: any 64-bit number or a word
    #[arg(long, value_parser = Seed::parse, allow_negative_numbers = true, overrides_with = "seed")]
    seed: Option<Seed>,
    /// The config file [default: SNOWHILL_CONFIG, else the per-user snowhill/config.toml]
    #[arg(long, value_name = "FILE", overrides_with = "config")]
    config: Option<PathBuf>,
    /// The look to start from: night, dusk, dawn, day, snowfall, blizzard, hail, minimal or classic; or any, for a
    /// light by the seed, or clock, for one by the time of day
    #[arg(long, value_name = "NAME", overrides_with = "preset")]
    preset: Option<String>,
    /// Override one setting, as in --set snow.count=5000. May be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
    /// Print the frame rate and the flake count to standard error each second
    #[arg(long)]
    pub stats: bool,
}

impl Settings {
    /// Adds the flags that came after the command's name.
    pub fn overlay(&mut self, later: Self) {
        self.seed = later.seed.or(self.seed.take());
        self.config = later.config.or(self.config.take());
        self.preset = later.preset.or(self.preset.take());
        self.sets.extend(later.sets);
        self.stats |= later.stats;
    }

    /// With one more `--set`, before the others.
    pub fn beneath(&self, assignment: &str) -> Self {
        Self { sets: [&[assignment.to_owned()], &self.sets[..]].concat(), ..self.clone() }
    }

    pub fn sources(&self) -> Sources {
        let Self { seed, config, preset, sets, .. } = self.clone();
        Sources { file: ConfigFile::locate(config), preset, sets, seed }
    }

    /// The config's own file, and those that it names.
    pub fn files_of(&self, config: &Config) -> Vec<PathBuf> {
        self.sources().file.map(|file| file.path).into_iter().chain(import::files_of(config)).collect()
    }

    /// The config with its files, and every fault in either.
    pub fn load(&self, importer: &mut Importer) -> (LoadedConfig, Vec<Fault>) {
        let (config, mut faults) = self.sources().load();
        (importer.import(config, &mut faults), faults)
    }

    /// For commands that someone is watching: any error stops them.
    pub fn strict(&self) -> Result<LoadedConfig, BadInput> {
        let (loaded, faults) = self.load(&mut Importer::default());
        refuse(&faults, Severity::Error).map(|()| loaded)
    }

    /// For the screensaver: whatever is bad is reported and left out.
    pub fn forgiving(&self) -> Config {
        let (config, faults) = self.sources().load();
        leave_out(&faults);
        config
    }
}

/// Does some work on pictures of this size, with no display. If an adapter fails at it, it is begun again on the next.
pub fn offscreen<T>(
    loaded: &LoadedConfig,
    size: Viewport,
    mut work: impl FnMut(EngineInputs) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    Drivers::default().work(loaded.config.display.adapter.as_deref(), |gpu| {
        let inputs = offscreen::inputs(gpu, loaded.clone(), size);
        inputs.check_pool().map_err(anyhow::Error::msg)?;
        work(inputs)
    })
}

/// Loads the files of a config that was read forgivingly, in the same way.
pub fn import_forgivingly(config: Config, importer: &mut Importer) -> LoadedConfig {
    let mut faults = Vec::new();
    let loaded = importer.import(config, &mut faults);
    leave_out(&faults);
    loaded
}

fn leave_out(faults: &[Fault]) {
    for fault in faults {
        log::warn!("{fault}{}", if fault.severity > Severity::Notice { " (left out)" } else { "" });
    }
}

/// Reports every fault, and fails if any is at least as grave as `tolerance`.
pub fn refuse(faults: &[Fault], tolerance: Severity) -> Result<(), BadInput> {
    for fault in faults {
        log::log!(if fault.severity >= tolerance { log::Level::Error } else { log::Level::Warn }, "{fault}");
    }
    match faults.iter().filter(|fault| fault.severity >= tolerance).count() {
        0 => Ok(()),
        1 => Err(BadInput("the settings have a fault".into())),
        count => Err(BadInput(format!("the settings have {count} faults"))),
    }
}

/// The seed that was given, or else a new one.
pub fn seed_of(config: &Config) -> Seed {
    config.general.seed.clone().unwrap_or_else(Seed::random)
}
