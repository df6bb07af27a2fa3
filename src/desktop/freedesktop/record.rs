//! What was installed, kept in a file so that uninstalling can undo exactly that.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::{Value, json};

use super::change::{self, Change};
use super::places::Places;
use crate::{files, journal};

const LARGEST_RECORD_MIB: u64 = 64;

#[derive(Default)]
pub struct Record {
    /// Both are empty if none was stored.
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

    /// The stored one, with whatever else of snowhill's is found in the usual places.
    pub fn load(places: &Places) -> anyhow::Result<Self> {
        let mut record = Self::stored(places)?.unwrap_or_default();
        for (path, share) in places.all() {
            if record.changes.iter().all(|change| change.path != path) {
                let now = change::read(path).ok().flatten();
                record.changes.extend(now.and_then(|now| Change::recognise(path, share, now)));
            }
        }
        Ok(record)
    }

    fn stored(places: &Places) -> anyhow::Result<Option<Self>> {
        let path = Self::path()?;
        let bytes = match files::read(&path, LARGEST_RECORD_MIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            outcome => outcome.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let record = serde_json::from_slice(&bytes).ok().and_then(|record| Self::from_json(&record, places));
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

    fn from_json(record: &Value, places: &Places) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let path_of = |value: &Value| Some(places.restored(value.as_str()?));
        let change = |change: &Value| {
            let path = path_of(&change["path"])?;
            Some(Change {
                share: places.share_of(&path),
                path,
                before: text(&change["before"]),
                after: text(&change["after"])?,
            })
        };
        Some(Self {
            desktop: text(&record["desktop"])?,
            program: text(&record["program"])?,
            changes: record["changes"].as_array()?.iter().map(change).collect::<Option<_>>()?,
            folders: record["folders"].as_array()?.iter().map(path_of).collect::<Option<_>>()?,
        })
    }
}
