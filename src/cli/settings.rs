//! The flags that every command takes, and what each kind of command does about a faulty config.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::outcome::BadInput;
use crate::config::sections::PLACE_CHOICES;
use crate::config::{Config, ConfigFile, Fault, Severity, Sources};
use crate::engine::EngineInputs;
use crate::geometry::Viewport;
use crate::gpu::Drivers;
use crate::host::offscreen;
use crate::import::{self, Importer, LoadedConfig};
use crate::journal;
use crate::random::Seed;
use crate::scene::LandscapeName;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// The landscape: any 64-bit number or a word
    #[arg(long, value_parser = Seed::parse, allow_negative_numbers = true, overrides_with = "seed")]
    seed: Option<Seed>,
    /// The kind of place. It is short for --set scene.place=NAME
    #[arg(long, value_name = "NAME", value_parser = places(), ignore_case = true, overrides_with = "place")]
    place: Option<String>,
    /// The config file [default: SNOWHILL_CONFIG, else the per-user snowhill/config.toml]
    #[arg(long, value_name = "FILE", overrides_with = "config")]
    config: Option<PathBuf>,
    /// The look to start from: night, twilight, dusk, dawn, day, snowfall, blizzard, hail, minimal or classic; or any,
    /// for a light by the seed, or clock, for one by the time of day
    #[arg(long, value_name = "NAME", overrides_with = "preset")]
    preset: Option<String>,
    /// Override one setting, as in --set snow.count=5000. May be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
    /// Print the frame rate and the flake count to standard error each second
    #[arg(long)]
    pub stats: bool,
}

fn places() -> PossibleValuesParser {
    let spelt = |&name| PossibleValue::new(name).aliases((name == "harbour").then_some("harbor"));
    PossibleValuesParser::new(PLACE_CHOICES.iter().map(spelt))
}

impl Settings {
    /// Adds the flags that came after the command's name.
    pub fn overlay(&mut self, later: Self) {
        self.seed = later.seed.or(self.seed.take());
        self.place = later.place.or(self.place.take());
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
        let Self { seed, place, config, preset, mut sets, .. } = self.clone();
        sets.extend(place.map(|place| format!("scene.place={place}")));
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

    /// For the screensaver: whatever is bad in the file is to be left out. A bad flag was typed by someone who is there
    /// to hear of it, and stops it.
    pub fn forgiving(&self) -> Result<(Config, Vec<Fault>), BadInput> {
        let (_, in_flags) = Sources { file: None, ..self.sources() }.load();
        refuse(&in_flags.into_iter().filter(is_grave).collect::<Vec<_>>(), Severity::Error)?;
        Ok(self.sources().load())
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

fn is_grave(fault: &Fault) -> bool {
    fault.severity == Severity::Error
}

pub fn leave_out(faults: &[Fault]) {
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

/// The one that was named, or else a new one, in another place than was last seen.
pub fn landscape_of(config: &Config) -> LandscapeName {
    LandscapeName::first(config, journal::recent_names().last().map(|name| name.place))
}
