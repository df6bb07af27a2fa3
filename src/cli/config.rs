//! `snowhill config`

use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;

use super::outcome::BadInput;
use super::settings::{Settings, refuse};
use crate::config::{Severity, print};
use crate::files;
use crate::import::Importer;

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_enum)]
    action: ConfigCommand,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ConfigCommand {
    /// Write a config with every key at its default, unless there is one already
    Init,
    /// Print where the config is read from
    Path,
    /// Print the settings in force, as TOML
    Show,
    /// List every fault in the config and the files that it names
    Check,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let path = || {
        settings.sources().file.map(|file| file.path).context("found no home folder for the config; give --config FILE")
    };
    let result = match options.action {
        ConfigCommand::Init => format!("{}\n", init(&path()?)?.display()),
        ConfigCommand::Path => format!("{}\n", path()?.display()),
        ConfigCommand::Show => print::values(&settings.strict()?.config.fixed_values()),
        ConfigCommand::Check => {
            refuse(&settings.load(&mut Importer::default()).1, Severity::Warning)?;
            match path().ok().filter(|path| path.exists()) {
                Some(path) => format!("{} has no faults\n", path.display()),
                None => "there is no config file, so the defaults apply\n".to_owned(),
            }
        }
    };
    super::outcome::print(|output| output.write_all(result.as_bytes()))
}

pub fn init(path: &Path) -> anyhow::Result<&Path> {
    let written = std::fs::create_dir_all(files::folder_of(path))
        .and_then(|()| files::create_atomically(path, print::template().as_bytes()));
    match written {
        Err(error) if error.kind() == ErrorKind::AlreadyExists || path.exists() => {
            Err(BadInput(format!("{} exists already, and is left as it is", path.display())).into())
        }
        outcome => outcome.map(|()| path).with_context(|| format!("cannot write {}", path.display())),
    }
}
