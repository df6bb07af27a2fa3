//! One file that installing writes, and how to take that back.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::xscreensaver;
use crate::files;

const LARGEST_FILE_MIB: u64 = 4;
/// Stands above the line that is added to sway's config.
const SWAY_COMMENT: &str = "# Added by `snowhill install`.\n";

/// What installing wants of a file.
pub enum Edit {
    Whole(String),
    /// An entry in XScreenSaver's list.
    Program(String),
    /// A line in sway's config.
    Line(String),
}

/// Contents are held a byte to a character, so that a file in any encoding comes back as it was.
#[derive(Clone, PartialEq, Eq)]
pub struct Change {
    pub path: PathBuf,
    /// None if there was no such file.
    pub before: Option<String>,
    pub after: String,
}

impl Change {
    /// `earlier` is what the last install did to the same file.
    pub fn plan(path: PathBuf, edit: &Edit, earlier: Option<&Self>) -> anyhow::Result<Self> {
        let now = read(&path)?;
        let text = now.as_deref().unwrap_or_default();
        let after = match edit {
            Edit::Whole(contents) => widen(contents.as_bytes()),
            Edit::Program(entry) => xscreensaver::add(text, &widen(entry.as_bytes())),
            Edit::Line(line) => {
                let rest = without_line(text);
                let separator = if rest.is_empty() || rest.ends_with('\n') { "" } else { "\n" };
                format!("{rest}{separator}{SWAY_COMMENT}{}\n", widen(line.as_bytes()))
            }
        };
        Ok(Self { before: earlier.map_or(now.clone(), |earlier| earlier.undone(now)), path, after })
    }

    /// What should be in a file that holds `now`, once the change is taken back. The user's later edits stay.
    pub fn undone(&self, now: Option<String>) -> Option<String> {
        match now? {
            now if now == self.after => self.before.clone(),
            now if self.path.ends_with(".xscreensaver") => Some(xscreensaver::remove(&now)),
            now => Some(without_line(&now)),
        }
    }

    /// Whether the file still holds what was put in it.
    pub fn is_in_place(&self) -> bool {
        read(&self.path)
            .is_ok_and(|now| now.is_some_and(|now| now == self.after || self.undone(Some(now.clone())) != Some(now)))
    }
}

fn without_line(text: &str) -> String {
    let Some((above, rest)) = text.split_once(SWAY_COMMENT) else { return text.to_owned() };
    let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
    format!("{above}{}", if line.starts_with("exec ") && line.contains("snowhill") { below } else { rest })
}

fn widen(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// None if there is no such file.
pub fn read(path: &Path) -> anyhow::Result<Option<String>> {
    match files::read(path, LARGEST_FILE_MIB) {
        Err(_) if path.is_symlink() && !path.exists() => bail!("{} is a link that leads nowhere", path.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(|bytes| Some(widen(&bytes))).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// None removes the file.
pub fn write(path: &Path, contents: Option<&str>) -> anyhow::Result<()> {
    let Some(contents) = contents else {
        return std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()));
    };
    let bytes: Vec<u8> = contents.chars().map(|c| c as u8).collect();
    std::fs::create_dir_all(files::folder_of(path))
        .and_then(|()| files::write_atomically(path, &bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
