//! The studio without a window or a GPU. `tests/product/studio.rs` drives the real one.

mod panel;
mod saving;
mod shapes;

use std::fs;

use tempfile::TempDir;

use super::Draft;
use crate::config::{ConfigFile, Sources};

/// A folder of its own, for a config and what lies beside it.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(config: &str) -> Self {
        let folder = Self::empty();
        folder.write(config);
        folder
    }

    fn config(&self) -> std::path::PathBuf {
        self.0.path().join("config.toml")
    }

    fn write(&self, config: &str) {
        fs::write(self.config(), config).unwrap();
    }

    fn read(&self) -> String {
        fs::read_to_string(self.config()).unwrap()
    }

    fn open_under(&self, flags: Sources) -> Draft {
        let file = Some(ConfigFile { path: self.config(), named: true });
        Draft::open(&self.config(), Sources { file, ..flags }).unwrap()
    }

    fn open(&self) -> Draft {
        self.open_under(Sources::default())
    }
}
