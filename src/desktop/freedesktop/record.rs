//! What was installed, kept in a file so that uninstalling can undo exactly that.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Serialize};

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

/// The record as its file has it. A path that is not UTF-8 is stored as nearly as can be.
#[derive(Deserialize, Serialize)]
struct Stored {
    desktop: String,
    program: String,
    changes: Vec<StoredChange>,
    folders: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct StoredChange {
    path: String,
    before: Option<String>,
    after: String,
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
        let record = serde_json::from_slice(&bytes).map(|stored| Self::restored(stored, places));
        record.map(Some).with_context(|| format!("{} is damaged: remove it and install again", path.display()))
    }

    pub fn save(&self) -> anyhow::Result<()> {
        let change = |change: &Change| StoredChange {
            path: change.path.to_string_lossy().into(),
            before: change.before.clone(),
            after: change.after.clone(),
        };
        let stored = Stored {
            desktop: self.desktop.clone(),
            program: self.program.clone(),
            changes: self.changes.iter().map(change).collect(),
            folders: self.folders.iter().map(|folder| folder.to_string_lossy().into()).collect(),
        };
        let json = serde_json::to_string_pretty(&stored)? + "\n";
        let path = Self::path()?;
        std::fs::create_dir_all(files::folder_of(&path))
            .and_then(|()| files::write_atomically(&path, json.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn restored(Stored { desktop, program, changes, folders }: Stored, places: &Places) -> Self {
        let change = |StoredChange { path, before, after }| {
            let path = places.restored(&path);
            Change { share: places.share_of(&path), path, before, after }
        };
        let folders = folders.iter().map(|folder| places.restored(folder)).collect();
        Self { desktop, program, changes: changes.into_iter().map(change).collect(), folders }
    }
}
