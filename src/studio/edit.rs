//! One change to the config, and how it is carried over to a file that was edited meanwhile.

use toml_edit::Value as Toml;

use crate::config::document::{Document, Owner};

#[derive(Clone, Debug)]
pub enum Edit {
    /// Without a value the key is removed, so that it follows the preset again.
    Set(Owner, &'static str, Option<Toml>),
    Add(&'static str, Vec<(&'static str, Toml)>),
    Remove(&'static str, usize),
}

impl Edit {
    pub fn apply(&self, to: &Document) -> Result<Document, String> {
        let changed = match self {
            Self::Set(owner, key, value) => to.set(*owner, key, value.as_ref()),
            Self::Add(list, keys) => to.add_entry(list, keys),
            Self::Remove(list, index) => to.remove_entry(list, *index),
        };
        changed.ok_or_else(|| {
            format!(
                "cannot change {}: the file does not have it in the form that `snowhill config show` prints",
                self.subject()
            )
        })
    }

    /// The key as `--set` takes it, or else the list.
    pub fn subject(&self) -> String {
        match self {
            Self::Set(Owner::Section(""), key, _) => (*key).to_owned(),
            Self::Set(owner, key, _) => format!("{}.{key}", owner.name()),
            Self::Add(list, _) | Self::Remove(list, _) => (*list).to_owned(),
        }
    }

    /// Each landscape is a step of its own, so that undoing brings the last one back.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Set(a, key, _), Self::Set(b, same, _)) if a == b && key == same && *key != "seed")
    }

    /// This edit of `old` as an edit of `new`. None if it would overwrite something that changed between the two.
    pub fn carried_over(&self, old: &Document, new: &Document) -> Option<Self> {
        let moved = |list, index: usize| {
            let (was, entries) = (old.written(Owner::Entry(list, index)), new.entries(list));
            (0..entries.len()).filter(|&at| entries[at] == was).min_by_key(|at| at.abs_diff(index))
        };
        match self {
            Self::Add(..) => Some(self.clone()),
            Self::Remove(list, index) => Some(Self::Remove(list, moved(list, *index)?)),
            Self::Set(owner, key, value) => {
                let now = match *owner {
                    Owner::Section(_) => *owner,
                    Owner::Entry(list, index) => {
                        let in_place = (old.entries(list).len() == new.entries(list).len()).then_some(index);
                        Owner::Entry(list, moved(list, index).or(in_place)?)
                    }
                };
                (old.written(*owner).get(*key) == new.written(now).get(*key))
                    .then(|| Self::Set(now, key, value.clone()))
            }
        }
    }
}
