//! Which file is the config.

use std::io::ErrorKind;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::{Fault, Origin};
use crate::files;

const LARGEST_CONFIG_MIB: u64 = 1;

#[derive(Clone, Debug)]
pub struct ConfigFile {
    pub path: PathBuf,
    /// A file that the user named has to exist. The per-user one does not.
    pub named: bool,
}

impl ConfigFile {
    /// `--config`, else `SNOWHILL_CONFIG`, else the per-user file. The working directory is never searched.
    pub fn locate(flag: Option<PathBuf>) -> Option<Self> {
        let from_environment =
            || std::env::var_os("SNOWHILL_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from);
        if let Some(path) = flag.or_else(from_environment) {
            return Some(Self {
                path: if path.starts_with("~") { files::resolve(&path, &path) } else { path },
                named: true,
            });
        }
        let folder = etcetera::choose_base_strategy().ok()?.config_dir();
        Some(Self { path: folder.join("snowhill").join("config.toml"), named: false })
    }

    pub fn read(&self) -> Result<String, Fault> {
        files::read_text(&self.path, LARGEST_CONFIG_MIB).or_else(|error| {
            if error.kind() == ErrorKind::NotFound && !self.named {
                return Ok(String::new());
            }
            let place = Origin::of(&self.path.to_string_lossy());
            Err(Fault::error(place, "", format!("cannot read the config: {error}")))
        })
    }
}
