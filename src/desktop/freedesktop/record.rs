//! What was installed, kept in a file so that uninstalling can undo exactly that.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::{Value, json};

use super::change::Change;
use crate::{files, journal};

const LARGEST_RECORD_MIB: u64 = 64;

#[derive(Default)]
pub struct Record {
    pub desktop: String,
    pub program: String,
    pub changes: Vec<Change>,
    /// Those that installing made.
    pub folders: BTreeSet<PathBuf>,
}

impl Record {
    pub fn path() -> anyhow::Result<PathBuf> {
        Ok(journal::state_folder().context("found no home folder")?.join("installed.json"))
    }

    /// None if nothing is installed.
    pub fn load() -> anyhow::Result<Option<Self>> {
        let path = Self::path()?;
        let bytes = match files::read(&path, LARGEST_RECORD_MIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            outcome => outcome.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let record = serde_json::from_slice(&bytes).ok().as_ref().and_then(Self::from_json);
        record.map(Some).with_context(|| format!("{} is damaged: remove it and install again", path.display()))
    }

    pub fn save(&self) -> anyhow::Result<()> {
        let change = |change: &Change| json!({ "path": change.path.to_string_lossy(), "before": change.before, "after": change.after });
        let record = json!({
            "desktop": self.desktop,
            "program": self.program,
            "changes": self.changes.iter().map(change).collect::<Value>(),
            "folders": self.folders.iter().map(|folder| folder.to_string_lossy()).collect::<Value>(),
        });
        let path = Self::path()?;
        std::fs::create_dir_all(files::folder_of(&path))
            .and_then(|()| files::write_atomically(&path, format!("{record:#}\n").as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn from_json(record: &Value) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let change = |change: &Value| {
            let (path, before, after) = (&change["path"], &change["before"], &change["after"]);
            Some(Change { path: text(path)?.into(), before: text(before), after: text(after)? })
        };
        Some(Self {
            desktop: text(&record["desktop"])?,
            program: text(&record["program"])?,
            changes: record["changes"].as_array()?.iter().map(change).collect::<Option<_>>()?,
            folders: record["folders"]
                .as_array()?
                .iter()
                .map(|path| text(path).map(PathBuf::from))
                .collect::<Option<_>>()?,
        })
    }
}
