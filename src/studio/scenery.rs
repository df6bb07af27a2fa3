//! The Scenery tab: what has been placed, and the shapes and pictures that can be.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Key, Layout, Ui};
use toml_edit::Value as Toml;

use super::controls::field;
use super::draft::Draft;
use super::edit::Edit;
use super::form::Form;
use super::shape_file;
use super::theme::{self, DIM, FAULT};
use crate::config::document::Owner;
use crate::config::sections::SceneryItem;
use crate::config::setting::{Declared, Section, Table};
use crate::config::value::Value;
use crate::files;

pub const LIST: &Section = SceneryItem::SECTION;

/// Where new scenery comes from.
pub struct Library {
    /// Drawn shapes are saved here too.
    pub shape_file: PathBuf,
    names: Result<Vec<String>, String>,
    typed_path: String,
}

impl Library {
    /// Starts with the first shape file that the config names, or else with one beside the config.
    pub fn new(draft: &Draft) -> Self {
        let named = draft.setup().config.scenery.iter().find_map(|item| item.file.as_ref());
        let shape_file = named.map_or_else(|| draft.folder().join("shapes.json"), |file| file.path.clone());
        Self { names: shape_file::names(&shape_file), shape_file, typed_path: String::new() }
    }

    pub fn refresh(&mut self) {
        self.names = shape_file::names(&self.shape_file);
    }

    /// A picture is placed, at `position` or else on the hill. A shape file has its shapes listed.
    pub fn open(&mut self, draft: &Draft, path: &Path, position: Option<Value>) -> Option<Edit> {
        if path.extension().is_some_and(|extension| extension.to_string_lossy().to_lowercase().starts_with("json")) {
            path.clone_into(&mut self.shape_file);
            self.refresh();
            return None;
        }
        let position = position.map(|position| ("position", position.to_toml()));
        Some(Edit::Add(LIST.name, [("image", written(draft, path))].into_iter().chain(position).collect()))
    }

    pub fn place_shape(&self, draft: &Draft, name: &str, more: &[(&'static str, Value)]) -> Edit {
        let keys = [("shape", name.into()), ("file", written(draft, &self.shape_file))];
        Edit::Add(LIST.name, keys.into_iter().chain(more.iter().map(|(key, value)| (*key, value.to_toml()))).collect())
    }

    pub fn panel(&mut self, ui: &mut Ui, form: &mut Form, selected: &mut Option<usize>) {
        let draft = form.draft;
        theme::caption(ui, "Add a picture or a shape file");
        ui.horizontal(|ui| {
            let width = ui.available_width() - 52.0;
            let path =
                ui.add(field(&mut self.typed_path, "Type its path, or drop it on the window").desired_width(width));
            let is_entered = path.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            // File managers put quotes around a path that they copy.
            let typed = self.typed_path.trim().trim_matches(['"', '\'']).to_owned();
            if (ui.add_enabled(!typed.is_empty(), Button::new("Add")).clicked() || is_entered) && !typed.is_empty() {
                form.edits.extend(self.open(draft, &files::resolve(Path::new(&typed), draft.folder()), None));
            }
        });

        theme::caption(ui, "Add a shape");
        let file = name_of(&self.shape_file);
        match &self.names {
            Err(fault) => theme::note(ui, fault, FAULT),
            Ok(names) if names.is_empty() => {
                theme::note(ui, &format!("{file} has none yet. Make one under Draw."), DIM)
            }
            Ok(names) => drop(ui.horizontal_wrapped(|ui| {
                for name in names {
                    if ui.button(crate::config::excerpt(name)).on_hover_text(format!("From {file}")).clicked() {
                        form.edits.push(self.place_shape(draft, name, &[]));
                    }
                }
            })),
        }

        theme::caption(ui, "In the scene");
        let entries = draft.entries(LIST);
        if entries.is_empty() {
            theme::note(ui, LIST.help, DIM);
        }
        for (index, entry) in entries.iter().enumerate() {
            theme::card(ui, |ui| item(ui, form, index, entry, selected));
        }
    }
}

fn item(ui: &mut Ui, form: &mut Form, index: usize, entry: &Table, selected: &mut Option<usize>) {
    let (owner, is_selected) = (Owner::Entry(LIST.name, index), *selected == Some(index));
    let name = match (entry.get("shape"), entry.get("image")) {
        (Some(Value::Text(name)), _) => name.clone(),
        (_, Some(Value::File(image))) => name_of(&image.path),
        _ => format!("Item {}", index + 1),
    };
    ui.horizontal(|ui| {
        let name: String = name.chars().take(28).collect();
        if theme::lit_button(ui, &name, is_selected).clicked() {
            *selected = (!is_selected).then_some(index);
        }
        if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Remove")).inner.clicked() {
            form.edits.push(Edit::Remove(LIST.name, index));
            *selected = None;
        }
    });
    let unused: &[&str] = if entry.contains_key("image") { &["shape", "file", "color"] } else { &["image"] };
    for setting in LIST.settings.iter().filter(|setting| is_selected && !unused.contains(&setting.key())) {
        let earlier_edits = form.edits.len();
        form.entry_key(ui, owner, setting, entry);
        // An item has a position or an x, never both.
        match form.edits.get(earlier_edits) {
            Some(Edit::Set(_, "x", Some(_))) => form.edits.push(Edit::Set(owner, "position", None)),
            Some(Edit::Set(_, "position", Some(_))) => form.edits.push(Edit::Set(owner, "x", None)),
            _ => {}
        }
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Relative to the config where it can be, so that the two can move together.
fn written(draft: &Draft, path: &Path) -> Toml {
    path.strip_prefix(draft.folder()).unwrap_or(path).to_string_lossy().as_ref().into()
}
