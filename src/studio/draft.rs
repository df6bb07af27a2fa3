//! The config as the studio shows it: the file, and the unsaved steps on top of it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::edit::Edit;
use super::wording;
use crate::config::document::Document;
use crate::config::load::normalise;
use crate::config::read::Context;
use crate::config::sections::LISTS;
use crate::config::setting::{Section, Table};
use crate::config::{ConfigFile, Fault, Origin, Severity, Sources, print, syntax};
use crate::files;
use crate::import::{self, Importer, LoadedConfig};

/// What one undo takes back.
struct Step {
    before: Rc<Document>,
    edits: Vec<Edit>,
}

pub struct Draft {
    path: PathBuf,
    sources: Sources,
    importer: Importer,
    /// The file, less any lines that are not TOML.
    saved: Rc<Document>,
    /// While the file cannot be read in full, saving would lose some of it.
    unread: Vec<Fault>,
    steps: Vec<Step>,
    document: Rc<Document>,
    loaded: Arc<LoadedConfig>,
    faults: Vec<Fault>,
}

impl Draft {
    /// `path` is the file in `sources`. It need not exist.
    pub fn open(path: &Path, mut sources: Sources) -> anyhow::Result<Self> {
        sources.sets.retain(|set| {
            let is_list = LISTS.iter().any(|list| key_of(set).split('.').next() == Some(list.name));
            if is_list {
                log::warn!("--set {} is left out: the studio shows the lists in the file", key_of(set));
            }
            !is_list
        });
        let empty = Rc::new(Document::from(toml_edit::Document::parse(String::new())?));
        let mut importer = Importer::default();
        let loaded = Arc::new(importer.import(sources.load_text("").0, &mut Vec::new()));
        let mut draft = Self {
            path: std::path::absolute(path)?,
            sources,
            importer,
            saved: empty.clone(),
            unread: Vec::new(),
            steps: Vec::new(),
            document: empty,
            loaded,
            faults: Vec::new(),
        };
        draft.reload();
        Ok(draft)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its own, and those that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        [self.path.clone()].into_iter().chain(import::files_of(&self.loaded.config)).collect()
    }

    pub fn folder(&self) -> &Path {
        files::folder_of(&self.path)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn loaded(&self) -> &Arc<LoadedConfig> {
        &self.loaded
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.unread.iter().chain(&self.faults)
    }

    pub fn is_changed(&self) -> bool {
        self.document.text() != self.saved.text()
    }

    /// The flags that still lie over the file.
    pub fn flags(&self) -> Vec<String> {
        let Sources { preset, sets, seed, .. } = &self.sources;
        let flags = preset.iter().map(|name| format!("--preset {name}"));
        flags
            .chain(sets.iter().map(|set| format!("--set {set}")))
            .chain(seed.iter().map(|seed| format!("--seed {seed}")))
            .collect()
    }

    /// The values of each of the file's entries in a list, including the faulty entries that loading leaves out.
    pub fn entries(&self, list: &Section) -> Vec<Table> {
        let context = Context { folder: self.folder().to_owned(), place: Origin::default() };
        let read = |(key, written): (String, String)| {
            let setting = list.setting(&key)?;
            Some((setting.key(), setting.kind.read(&written.parse().ok()?, &context).ok()?))
        };
        let entries = self.document.entries(list.name).into_iter();
        entries.map(|entry| list.defaults().into_iter().chain(entry.into_iter().filter_map(read)).collect()).collect()
    }

    /// Makes all of the edits, or none if they would bring a new fault.
    pub fn apply(&mut self, edits: Vec<Edit>) -> Result<(), String> {
        // A drag is one step, however many values it passes through.
        let continued = self.steps.last().filter(|last| {
            last.edits.len() == edits.len() && edits.iter().zip(&last.edits).all(|(new, old)| new.supersedes(old))
        });
        let kept = self.steps.len() - usize::from(continued.is_some());
        let before = continued.map_or(&self.document, |last| &last.before).clone();
        let after = edits.iter().try_fold(before.clone(), |document, edit| edit.apply(&document).map(Rc::new))?;

        let (old_sources, old_document, old_faults) =
            (self.sources.clone(), self.document.clone(), self.faults.clone());
        edits.iter().for_each(|edit| self.lift_flag(&edit.subject()));
        self.show(after);
        let errors = |faults: &[Fault]| faults.iter().filter(|fault| fault.severity == Severity::Error).count();
        let new_fault = self.faults.iter().find(|new| !old_faults.iter().any(|old| is_same(old, new)));
        if let Some(fault) = new_fault.filter(|_| errors(&self.faults) > errors(&old_faults)) {
            let refusal = wording::plain(&format!("{}: {}", fault.key, fault.message));
            self.sources = old_sources;
            self.show(old_document);
            return Err(refusal);
        }
        self.steps.truncate(kept);
        self.steps.push(Step { before, edits });
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.show(step.before);
        }
    }

    pub fn revert(&mut self) {
        self.steps.clear();
        self.show(self.saved.clone());
    }

    /// Reads the file again and repeats the unsaved steps on it. Returns the keys whose steps had to give way.
    pub fn reload(&mut self) -> Vec<String> {
        let place = Origin::of(&self.path.to_string_lossy());
        let text = match self.path.try_exists() {
            Ok(false) => Ok(print::template()),
            _ => ConfigFile { path: self.path.clone(), named: true }.read(),
        };
        self.unread.clear();
        let parsed = text.map_err(|fault| self.unread.push(fault)).ok();
        let parsed = parsed.and_then(|text| syntax::parse(&text, &place, &mut self.unread));
        // A slip in the text editor hides keys for a moment, which must not cost the steps that changed them.
        if let Some(document) = parsed.filter(|_| self.unread.is_empty() || self.steps.is_empty()) {
            self.saved = Rc::new(document.into());
        }
        let (mut document, mut dropped) = (self.saved.clone(), Vec::new());
        for step in std::mem::take(&mut self.steps) {
            match step.carried_over(&document) {
                Ok((edits, after)) => self.steps.push(Step { before: std::mem::replace(&mut document, after), edits }),
                Err(key) if dropped.contains(&key) => {}
                Err(key) => dropped.push(key),
            }
        }
        self.show(document);
        dropped
    }

    /// Call `reload` first, so that what was written meanwhile is kept.
    pub fn save(&mut self) -> Result<(), String> {
        let failed = |cause: &dyn std::fmt::Display| format!("cannot save {}: {cause}", self.path.display());
        if let Some(fault) = self.unread.first() {
            let line =
                fault.place.line.map_or_else(String::new, |line| format!("mend line {line} in a text editor first: "));
            return Err(failed(&format!("{line}{}", fault.message)));
        }
        files::write_text(&self.path, self.document.text()).map_err(|error| failed(&error))?;
        self.saved = self.document.clone();
        self.revert();
        Ok(())
    }

    /// A flag would hide the change that was just made to its key.
    fn lift_flag(&mut self, key: &str) {
        self.sources.sets.retain(|set| key_of(set) != key);
        self.sources.seed.take_if(|_| key == "seed");
        self.sources.preset.take_if(|_| key == "preset");
    }

    fn show(&mut self, document: Rc<Document>) {
        let (config, mut faults) = self.sources.load_text(document.text());
        self.loaded = Arc::new(self.importer.import(config, &mut faults));
        self.document = document;
        if self.is_changed() && !faults.is_empty() {
            // A line number has to be the file's, and unsaved keys have moved the lines.
            let in_file = self.sources.load_text(self.saved.text()).1;
            for fault in &mut faults {
                fault.place.line = in_file.iter().find(|old| is_same(old, fault)).and_then(|old| old.place.line);
            }
        }
        self.faults = faults;
    }
}

impl Step {
    /// The edits as they apply to another text, and their result. The error names the one that does not.
    fn carried_over(&self, onto: &Rc<Document>) -> Result<(Vec<Edit>, Rc<Document>), String> {
        let (mut old, mut new, mut edits) = (self.before.clone(), onto.clone(), Vec::new());
        for edit in &self.edits {
            let carried = edit.carried_over(&old, &new).ok_or_else(|| edit.subject())?;
            new = Rc::new(carried.apply(&new).map_err(|_| edit.subject())?);
            old = Rc::new(edit.apply(&old).map_err(|_| edit.subject())?);
            edits.push(carried);
        }
        Ok((edits, new))
    }
}

fn is_same(a: &Fault, b: &Fault) -> bool {
    a.key == b.key && a.message == b.message
}

fn key_of(assignment: &str) -> String {
    let key = assignment.split('=').next().unwrap_or_default();
    key.split('.').map(normalise).collect::<Vec<_>>().join(".")
}
