//! Layers the sources of settings, and reports every fault on the way. A bad setting keeps the value below it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use toml_edit::{Item, TableLike};

use super::read::{Context, has_alpha};
use super::sections::{self, General, LISTS, Phase, SECTIONS, Scene, SceneryItem, Sky};
use super::setting::{Declared, Section, Table};
use super::syntax::{self, Lines};
use super::value::Value;
use super::{Config, ConfigFile, Fault, Origin, Severity, presets};
use crate::files;
use crate::random::Seed;

/// The most entries in `[[weather]]` or `[[scenery]]`.
const MOST_ENTRIES: usize = 256;

/// Validated values by section and key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub tables: BTreeMap<&'static str, Table>,
    pub lists: BTreeMap<&'static str, Vec<Table>>,
}

impl Values {
    pub fn get(&self, section: &Section, key: &str) -> Option<&Value> {
        self.tables.get(section.name)?.get(key)
    }

    pub fn set(&mut self, section: &Section, key: &'static str, value: Value) {
        self.tables.entry(section.name).or_default().insert(key, value);
    }

    pub(super) fn section<T: Declared>(&self) -> T {
        T::from_table(self.tables.get(T::SECTION.name).unwrap_or(&Table::new()))
    }

    pub(super) fn list<T: Declared>(&self) -> Vec<T> {
        self.lists.get(T::SECTION.name).into_iter().flatten().map(T::from_table).collect()
    }

    /// Keys are replaced one by one, and lists whole.
    fn overlay(&mut self, above: Self) {
        for (name, table) in above.tables {
            self.tables.entry(name).or_default().extend(table);
        }
        self.lists.extend(above.lists);
    }
}

/// Where settings come from. Later layers win: defaults, preset, file, `--set`, `--seed`.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub file: Option<ConfigFile>,
    pub preset: Option<String>,
    /// Each is `key=value`.
    pub sets: Vec<String>,
    pub seed: Option<Seed>,
}

impl Sources {
    /// Always gives a config that can run, and every fault that was met.
    pub fn load(&self) -> (Config, Vec<Fault>) {
        let (text, unreadable) = match self.file.as_ref().map(ConfigFile::read).transpose() {
            Ok(text) => (text.unwrap_or_default(), None),
            Err(fault) => (String::new(), Some(fault)),
        };
        let (config, faults) = self.load_text(&text);
        (config, unreadable.into_iter().chain(faults).collect())
    }

    /// As `load`, with `text` standing for what the file holds.
    pub fn load_text(&self, text: &str) -> (Config, Vec<Fault>) {
        let mut faults = Vec::new();
        let path = self.file.as_ref().map_or(Path::new("config.toml"), |file| &file.path);
        let mut chosen = SourceReader::from_text(text, &path.to_string_lossy(), files::folder_of(path), &mut faults);
        faults.sort_by_key(|fault| fault.place.line);
        if let Some(name) = &self.preset {
            chosen.overlay(SourceReader::from_flag("--preset", &format!("preset={name}"), &mut faults));
        }
        for assignment in &self.sets {
            chosen.overlay(SourceReader::from_flag("--set", assignment, &mut faults));
        }
        if let Some(seed) = &self.seed {
            chosen.set(General::SECTION, "seed", Value::Text(seed.to_string()));
        }

        (Config::layered(chosen, &mut faults), faults)
    }
}

impl Config {
    /// Lays what the user has chosen over its preset, and that over the defaults.
    fn layered(chosen: Values, faults: &mut Vec<Fault>) -> Self {
        let tables = SECTIONS.iter().map(|section| (section.name, section.defaults())).collect();
        let mut values = Values { tables, ..Values::default() };
        let General { preset, seed } = chosen.section();
        values.overlay(SourceReader::from_text(presets::text(&preset), "preset", Path::new("."), faults));
        let is_slideshow = matches!(chosen.get(Sky::SECTION, "image"), Some(Value::File(image)) if image.path.is_dir());
        if seed.is_some() && !is_slideshow {
            // Whoever names a landscape keeps it, unless they also ask for renewal.
            values.set(Scene::SECTION, "renew", Value::Nothing("never"));
        }
        values.overlay(chosen.clone());
        Self::new(values, chosen)
    }

    /// The user's own keys, laid over another preset.
    pub fn under(&self, preset: &str) -> Self {
        let mut chosen = self.chosen.clone();
        chosen.set(General::SECTION, "preset", Value::Text(preset.into()));
        Self::layered(chosen, &mut Vec::new())
    }

    /// With another config's scenery after its own.
    pub fn with_scenery_of(&self, other: &Self) -> Self {
        let (mut chosen, name) = (self.chosen.clone(), SceneryItem::SECTION.name);
        let items = [self, other].into_iter().filter_map(|config| config.values.lists.get(name)).flatten();
        chosen.lists.insert(name, items.cloned().collect());
        Self::layered(chosen, &mut Vec::new())
    }

    /// The values in force, less those that a light which has yet to be chosen may change.
    pub fn fixed_values(&self) -> Values {
        let mut fixed = self.values.clone();
        if [presets::ANY, presets::CLOCK].contains(&self.general.preset.as_str()) {
            for lit in presets::LIGHTS.map(|light| self.under(light).values) {
                for (name, table) in fixed.tables.iter_mut().filter(|(name, _)| **name != General::SECTION.name) {
                    table.retain(|key, value| lit.tables[name].get(key) == Some(value));
                }
            }
        }
        fixed
    }
}

/// Letter case, and `-` for `_`, do not matter in a key.
pub fn normalise(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// Reads one source.
struct SourceReader<'a> {
    source: Origin,
    /// Flags have none.
    lines: Option<Lines>,
    folder: &'a Path,
    values: Values,
    faults: &'a mut Vec<Fault>,
}

impl<'a> SourceReader<'a> {
    fn from_text(text: &str, name: &str, folder: &'a Path, faults: &'a mut Vec<Fault>) -> Values {
        let source = Origin::of(name);
        let Some(document) = syntax::parse(text, &source, faults) else {
            return Values::default();
        };
        let lines = Some(Lines::of(document.raw()));
        Self { source, lines, folder, values: Values::default(), faults }.read(document.as_table())
    }

    fn from_flag(flag: &str, assignment: &str, faults: &'a mut Vec<Fault>) -> Values {
        let source = Origin::of(flag);
        let Some((key, written)) = assignment.split_once('=') else {
            faults.push(Fault::error(source, assignment, "expected key=value, as in snow.count=5000"));
            return Values::default();
        };
        let mut item = Item::Value(written.trim().parse().unwrap_or_else(|_| written.trim().into()));
        for part in key.rsplitn(2, '.') {
            item = Item::Table([(part, item)].into_iter().collect());
        }
        let layer = Self { source, lines: None, folder: Path::new("."), values: Values::default(), faults };
        item.as_table().map(|table| layer.read(table)).unwrap_or_default()
    }

    fn read(mut self, root: &dyn TableLike) -> Values {
        let mut seen = BTreeSet::new();
        let mut general = Table::new();
        for (written, item) in root.iter() {
            let (name, place) = (normalise(written), self.place_of(root, written));
            let named = |section: &&&Section| !name.is_empty() && section.name == name;
            if !seen.insert(name.clone()) {
                self.duplicate(place, written);
            } else if let Some(section) = LISTS.iter().find(named) {
                self.read_list(section, item, place);
            } else if let Some(section) = SECTIONS.iter().find(named) {
                let Some(table) = item.as_table_like() else {
                    let example = section.path_of(section.settings[0].key());
                    self.faults.push(Fault::error(
                        place,
                        written,
                        format!("this is a section, with keys such as {example}"),
                    ));
                    continue;
                };
                let values = self.read_table(section, table, "");
                self.values.tables.insert(section.name, values);
            } else {
                self.read_key(General::SECTION, written, item, place, "", &mut general);
            }
        }
        self.values.tables.insert(General::SECTION.name, general);
        self.values
    }

    fn read_list(&mut self, section: &Section, item: &Item, place: Origin) {
        let entries: Option<Vec<(&dyn TableLike, _)>> = match item {
            Item::ArrayOfTables(tables) => Some(tables.iter().map(|table| (table as _, table.span())).collect()),
            Item::Value(toml_edit::Value::Array(values)) => {
                values.iter().map(|value| Some((value.as_inline_table()? as _, value.span()))).collect()
            }
            _ => item.as_table_like().map(|table| vec![(table, item.span())]),
        };
        let Some(entries) = entries.filter(|entries| entries.len() <= MOST_ENTRIES) else {
            let message = format!("expected up to {MOST_ENTRIES} tables, each headed [[{}]]", section.name);
            self.faults.push(Fault::error(place, section.name, message));
            return;
        };
        let noun = if section.name == Phase::SECTION.name { "phase" } else { "item" };
        let mut tables = Vec::new();
        for (index, (entry, span)) in entries.iter().enumerate() {
            let label = format!("{noun} {}: ", index + 1);
            self.source.entry = Some(index);
            let mut table = section.defaults();
            table.extend(self.read_table(section, *entry, &label));
            let Err(lack) = sections::check_entry(section, &table, index + 1 == entries.len()) else {
                tables.push(table);
                continue;
            };
            // A key that was refused has been reported, and needs no second fault for being absent.
            if entry
                .iter()
                .all(|(key, _)| section.setting(&normalise(key)).is_none_or(|known| table.contains_key(known.key())))
            {
                self.faults.push(Fault::error(self.place_at(span.clone()), section.name, label + lack));
            }
        }
        self.source.entry = None;
        self.values.lists.insert(section.name, tables);
    }

    fn read_table(&mut self, section: &Section, table: &dyn TableLike, label: &str) -> Table {
        let mut values = Table::new();
        for (written, item) in table.iter() {
            self.read_key(section, written, item, self.place_of(table, written), label, &mut values);
        }
        values
    }

    fn read_key(
        &mut self,
        section: &Section,
        written: &str,
        item: &Item,
        place: Origin,
        label: &str,
        into: &mut Table,
    ) {
        let Some(setting) = section.setting(&normalise(written)) else {
            return self.unknown(section, written, item, place);
        };
        let path = section.path_of(setting.key());
        if into.contains_key(setting.key()) {
            return self.duplicate(place, &path);
        }
        let context = Context { folder: self.folder.to_owned(), place };
        let value = item.as_value().ok_or_else(|| format!("expected {}, not a table", setting.kind.allowed()));
        match value.and_then(|value| setting.kind.read(value, &context)) {
            Ok(value) => {
                if matches!(value, Value::Color(_) | Value::Colors(_)) && item.as_value().is_some_and(has_alpha) {
                    let message =
                        format!("{label}a colour's alpha is ignored, so this is drawn as {}", value.to_toml());
                    self.faults.push(Fault::notice(context.place, path, message));
                }
                into.insert(setting.key(), value);
            }
            Err(message) => self.faults.push(Fault::error(context.place, path, format!("{label}{message}"))),
        }
    }

    fn unknown(&mut self, section: &Section, written: &str, item: &Item, place: Origin) {
        // Enough is enough: a wrong file can hold thousands, and each search takes a while.
        const MOST_FAULTS: usize = 100;
        if self.faults.len() >= MOST_FAULTS {
            return;
        }
        let only_key = item.as_table_like().filter(|table| table.len() == 1).and_then(|table| table.iter().next());
        let path = section.path_of(&only_key.map_or_else(|| written.to_owned(), |(key, _)| format!("{written}.{key}")));
        let nearest =
            sections::nearest_key(&normalise(&super::fault::excerpt(&path)), item.is_value() || only_key.is_some());
        let severity = if self.lines.is_some() { Severity::Warning } else { Severity::Error };
        self.faults.push(Fault {
            severity,
            place,
            key: path,
            message: format!("unknown key; the nearest is {nearest}"),
        });
    }

    fn duplicate(&mut self, place: Origin, key: &str) {
        self.faults.push(Fault::error(place, key, "duplicate key: it is already set above, in another spelling"));
    }

    fn place_of(&self, table: &dyn TableLike, key: &str) -> Origin {
        self.place_at(table.key(key).and_then(toml_edit::Key::span))
    }

    fn place_at(&self, span: Option<std::ops::Range<usize>>) -> Origin {
        let line = self.lines.as_ref().zip(span).map(|(lines, span)| lines.number_at(span.start));
        Origin { line, ..self.source.clone() }
    }
}
