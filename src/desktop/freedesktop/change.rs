//! One file that installing writes, and how to take that back.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::places::Share;
use super::{sway, xscreensaver};
use crate::files;

const LARGEST_FILE_MIB: u64 = 4;

/// Contents are held a byte to a character, so that a file in any encoding comes back as it was.
#[derive(Clone, PartialEq, Eq)]
pub struct Change {
    pub path: PathBuf,
    pub share: Share,
    /// None if there was no such file.
    pub before: Option<String>,
    pub after: String,
}

impl Change {
    /// Gives snowhill's share of a file this `text`. `earlier` is what the last install did to the same file.
    pub fn plan(path: &Path, share: Share, text: &str, earlier: Option<&Self>) -> anyhow::Result<Self> {
        let now = read(path)?;
        let earlier = earlier.cloned().or_else(|| Self::recognise(path, share, now.clone()?));
        let before = match &earlier {
            // An edited copy of snowhill's own file is nothing to go back to.
            Some(earlier) if earlier.is_edited(now.as_deref()) => earlier.before.clone(),
            Some(earlier) => earlier.undone(now.clone()),
            None => now.clone(),
        };
        let after = match (share, &earlier) {
            (Share::Whole(_), _) => text.to_owned(),
            (Share::Line, _) => sway::add(now.as_deref().unwrap_or_default(), text),
            (Share::Program, earlier) => {
                let (now, trace) = (now.as_deref().unwrap_or_default(), earlier.as_ref().map(Self::trace));
                xscreensaver::add(now, text, trace)
            }
        };
        Ok(Self { path: path.to_owned(), share, before, after })
    }

    /// The change that a file shows, if it holds snowhill's work. It stands in for a record that has been lost.
    pub fn recognise(path: &Path, share: Share, now: String) -> Option<Self> {
        let before = match share {
            Share::Whole(mark) => now.contains(mark).then_some(None)?,
            Share::Line => Some(sway::remove(&now)),
            Share::Program => Some(xscreensaver::remove(&now, None)),
        };
        (before.as_ref() != Some(&now)).then(|| Self { path: path.to_owned(), share, before, after: now })
    }

    /// What should be in a file that holds `now`, once the change is taken back. The user's later edits stay.
    pub fn undone(&self, now: Option<String>) -> Option<String> {
        match (now?, self.share) {
            (now, _) if now == self.after => self.original(),
            (now, Share::Whole(_)) => Some(now),
            (now, Share::Line) => Some(sway::remove(&now)),
            (now, Share::Program) => Some(xscreensaver::remove(&now, Some(self.trace()))),
        }
    }

    /// Whether a file that holds `now` is snowhill's own, with changes by the user.
    pub fn is_edited(&self, now: Option<&str>) -> bool {
        matches!(self.share, Share::Whole(mark) if now.is_some_and(|now| now != self.after && now.contains(mark)))
    }

    /// Whether the file still holds what was put in it, edited or not.
    pub fn is_in_place(&self) -> bool {
        read(&self.path).ok().flatten().is_some_and(|now| match self.share {
            Share::Whole(mark) => now == self.after || now.contains(mark),
            Share::Line => sway::is_in(&now),
            Share::Program => xscreensaver::remove(&now, Some(self.trace())) != now,
        })
    }

    /// An older release could record its own work as what was there before.
    fn original(&self) -> Option<String> {
        let before = self.before.clone()?;
        Self::recognise(&self.path, self.share, before.clone()).map_or(Some(before), |own| own.before)
    }

    fn trace(&self) -> xscreensaver::Trace<'_> {
        xscreensaver::Trace { before: self.before.as_deref().unwrap_or_default(), after: &self.after }
    }
}

pub fn widen(bytes: &[u8]) -> String {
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
