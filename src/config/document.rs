//! Changes the text of a config in place. toml_edit says where things are, and every other byte stays as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use toml_edit::{InlineTable, Item, TableLike, Value as Toml};

use crate::config::load::normalise;

/// The table that holds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The top level has an empty name.
    Section(&'static str),
    Entry(&'static str, usize),
}

impl Owner {
    pub fn name(self) -> &'static str {
        let (Self::Section(name) | Self::Entry(name, _)) = self;
        name
    }
}

/// Keys in their usual spelling, with their values as TOML.
pub type Written = BTreeMap<String, String>;

pub struct Document(toml_edit::Document<String>);

#[derive(Clone, Copy)]
enum Found<'a> {
    Table(&'a toml_edit::Table),
    Inline(&'a InlineTable),
}

impl<'a> Found<'a> {
    fn of(item: &'a Item) -> Option<Self> {
        item.as_table().map(Self::Table).or(item.as_inline_table().map(Self::Inline))
    }

    fn keys(self) -> &'a dyn TableLike {
        match self {
            Self::Table(table) => table,
            Self::Inline(table) => table,
        }
    }

    fn spans(self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.keys().get_values().into_iter().filter_map(|(_, value)| value.span())
    }
}

/// The key as the user spelt it, and its item.
fn find<'a>(table: &'a dyn TableLike, key: &str) -> Option<(&'a str, &'a Item)> {
    table.iter().find(|(written, _)| normalise(written) == key)
}

impl Document {
    pub fn parse(text: String) -> Option<Self> {
        toml_edit::Document::parse(text).ok().map(Self)
    }

    pub fn text(&self) -> &str {
        self.0.raw()
    }

    pub fn has_list(&self, list: &str) -> bool {
        find(self.0.as_table(), list).is_some()
    }

    pub fn written(&self, owner: Owner) -> Written {
        let keys = self.table(owner).into_iter().flat_map(|table| table.keys().iter());
        keys.filter_map(|(key, item)| Some((normalise(key), self.text()[item.as_value()?.span()?].to_owned())))
            .collect()
    }

    pub fn entries(&self, list: &'static str) -> Vec<Written> {
        (0..self.tables_in(list).len()).map(|index| self.written(Owner::Entry(list, index))).collect()
    }

    /// Sets a key, or without a value removes it. None if the file's layout does not allow that.
    pub fn set(&self, owner: Owner, key: &str, value: Option<&Toml>) -> Option<Self> {
        let Some(table) = self.table(owner) else {
            return match (owner, value) {
                (Owner::Section(name), Some(value)) => {
                    self.insert(self.text().len(), &format!("{}[{name}]\n{key} = {value}", self.gap()))
                }
                (Owner::Section(_), None) => self.replace(0..0, ""),
                (Owner::Entry(..), _) => None,
            };
        };
        match (find(table.keys(), key), value, table) {
            (Some((_, old)), Some(value), _) => self.replace(old.as_value()?.span()?, &value.to_string()),
            (Some((_, old)), None, Found::Table(_)) => self.remove_lines(old.as_value()?.span()?),
            (Some((written, _)), None, Found::Inline(table)) => {
                self.rewrite(table.span()?, |inline| inline.as_inline_table_mut()?.remove(written).map(drop))
            }
            (None, Some(value), Found::Inline(table)) => self.rewrite(table.span()?, |inline| {
                inline.as_inline_table_mut().map(|inline| drop(inline.insert(key, value.clone())))
            }),
            (None, Some(value), Found::Table(table)) if table.is_dotted() => {
                let (section, _) = find(self.0.as_table(), owner.name())?;
                let last = Found::Table(table).spans().next_back()?;
                self.insert(self.next_line(last.end), &format!("{section}.{key} = {value}"))
            }
            (None, Some(value), Found::Table(table)) => {
                let start = if owner == Owner::Section("") { 0 } else { self.next_line(table.span()?.start) };
                let end = Found::Table(table).spans().map(|span| self.next_line(span.end)).max().unwrap_or(start);
                self.insert(self.below_commented(start, key).unwrap_or(end), &format!("{key} = {value}"))
            }
            (None, None, _) => self.replace(0..0, ""),
        }
    }

    pub fn add_entry(&self, list: &'static str, keys: &[(&'static str, Toml)]) -> Option<Self> {
        let (header, end) = match find(self.0.as_table(), list) {
            None => (list, self.text().len()),
            Some((written, Item::ArrayOfTables(_))) => (written, self.text().len()),
            Some((_, item)) if item.as_array()?.is_empty() => {
                return self.remove_lines(item.span()?)?.add_entry(list, keys);
            }
            Some((_, item)) => {
                let entry: InlineTable = keys.iter().cloned().collect();
                return self.rewrite(item.span()?, |array| array.as_array_mut().map(|array| array.push(entry)));
            }
        };
        let lines: String = keys.iter().map(|(key, value)| format!("\n{key} = {value}")).collect();
        self.insert(end, &format!("{}[[{header}]]{lines}", self.gap()))
    }

    /// The entry's comments stay, as there is no telling what they are about.
    pub fn remove_entry(&self, list: &'static str, index: usize) -> Option<Self> {
        let (_, item) = find(self.0.as_table(), list)?;
        let table = match *self.tables_in(list).get(index)? {
            Found::Inline(_) if item.is_array() => {
                return self.rewrite(item.span()?, |array| array.as_array_mut().map(|array| drop(array.remove(index))));
            }
            Found::Inline(_) => return self.remove_lines(item.span()?),
            Found::Table(table) => table,
        };
        let mut text = self.text().to_owned();
        Found::Table(table).spans().rev().for_each(|span| cut_lines(&mut text, span));
        if !table.is_dotted() {
            let start = table.span()?.start;
            let end = start + text[start..].split(['#', '\n']).next()?.trim_end().len();
            cut_lines(&mut text, start..end);
            let rest_is_blank = text.get(start..).is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'));
            if rest_is_blank && text[..start].ends_with("\n\n") {
                text.remove(start - 1);
            }
        }
        Self::parse(text)
    }

    fn table(&self, owner: Owner) -> Option<Found<'_>> {
        match owner {
            Owner::Section("") => Some(Found::Table(self.0.as_table())),
            Owner::Section(name) => Found::of(find(self.0.as_table(), name)?.1),
            Owner::Entry(list, index) => self.tables_in(list).get(index).copied(),
        }
    }

    fn tables_in(&self, list: &str) -> Vec<Found<'_>> {
        match find(self.0.as_table(), list).map(|(_, item)| item) {
            Some(Item::ArrayOfTables(tables)) => tables.iter().map(Found::Table).collect(),
            Some(Item::Value(Toml::Array(values))) => values
                .iter()
                .map(|value| value.as_inline_table().map(Found::Inline))
                .collect::<Option<_>>()
                .unwrap_or_default(),
            item => item.and_then(Found::of).into_iter().collect(),
        }
    }

    /// The line after `# key = ...`, which is where the template explains the key.
    fn below_commented(&self, start: usize, key: &str) -> Option<usize> {
        let mut offset = start;
        for line in self.text()[start..].split_inclusive('\n') {
            offset += line.len();
            let code = line.trim_start_matches(['#', ' ', '\t']);
            if code.starts_with('[') {
                return None;
            }
            if code.split_once('=').is_some_and(|(written, _)| normalise(written) == key) {
                return Some(offset);
            }
        }
        None
    }

    fn next_line(&self, offset: usize) -> usize {
        self.text()[offset..].find('\n').map_or(self.text().len(), |end| offset + end + 1)
    }

    /// What sets a new table off from the text above it.
    fn gap(&self) -> &'static str {
        if self.text().is_empty() || self.text().ends_with("\n\n") { "" } else { "\n" }
    }

    fn insert(&self, at: usize, lines: &str) -> Option<Self> {
        let line_end = if at == 0 || self.text()[..at].ends_with('\n') { "" } else { "\n" };
        self.replace(at..at, &format!("{line_end}{lines}\n"))
    }

    fn remove_lines(&self, value: Range<usize>) -> Option<Self> {
        let mut text = self.text().to_owned();
        cut_lines(&mut text, value);
        Self::parse(text)
    }

    /// Changes an inline table or array.
    fn rewrite(&self, span: Range<usize>, change: impl FnOnce(&mut Toml) -> Option<()>) -> Option<Self> {
        let mut value = self.text()[span.clone()].parse().ok()?;
        change(&mut value)?;
        self.replace(span, &value.to_string())
    }

    fn replace(&self, span: Range<usize>, with: &str) -> Option<Self> {
        let mut text = self.text().to_owned();
        text.replace_range(span, with);
        Self::parse(text)
    }
}

/// Cuts out the lines that a span lies on, but for a comment at their end.
fn cut_lines(text: &mut String, span: Range<usize>) {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let rest = text[span.end..].trim_start_matches([' ', '\t']);
    let end = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
    text.replace_range(start..end, "");
}

impl From<toml_edit::Document<String>> for Document {
    fn from(document: toml_edit::Document<String>) -> Self {
        Self(document)
    }
}
