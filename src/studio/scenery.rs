//! The Scenery tab: what has been placed, and the words, shapes and pictures that can be.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Key, Layout, Ui};
use toml_edit::Value as Toml;

use super::controls::field;
use super::dialog::Purpose;
use super::draft::Draft;
use super::edit::Edit;
use super::form::Form;
use super::shape_file;
use super::theme::{self, DIM, FAULT};
use crate::almanac::Calendar;
use crate::config::document::Owner;
use crate::config::excerpt;
use crate::config::sections::SceneryItem;
use crate::config::setting::{Declared, Section, Table};
use crate::config::value::Value;
use crate::files;
use crate::import::cutting::background_of;
use crate::import::{Picture, ShapeFile};

pub const LIST: &Section = SceneryItem::SECTION;
const COMMON_KEYS: &[&str] = &["standing", "glow", "position", "x", "height", "rotation", "pivot"];

/// A background at least this light in every channel is paper, and is taken out.
const PAPER: f32 = 0.85;

/// Where new scenery comes from.
pub struct Library {
    /// Drawn shapes are saved here too.
    pub shape_file: PathBuf,
    pub shapes: Result<ShapeFile, String>,
    typed_path: String,
}

/// What a dropped file is most likely meant as. A logo is see-through, or has a plain background.
pub fn purpose_of(path: &Path) -> Purpose {
    let is_photo =
        |picture: Picture| picture.levels_within(1)[0][(0, 0)][3] == u8::MAX && background_of(&picture).is_none();
    match path {
        _ if path.is_dir() => Purpose::Slideshow,
        _ if Picture::load(path).is_ok_and(is_photo) => Purpose::Photo,
        _ => Purpose::Scenery,
    }
}

impl Library {
    /// Starts with the first shape file that the config names, or else with one beside the config.
    pub fn new(draft: &Draft) -> Self {
        let named = draft.loaded().config.scenery.iter().find_map(|item| item.file.as_ref());
        let shape_file = named.map_or_else(|| draft.folder().join("shapes.json"), |file| file.path.clone());
        Self { shapes: shape_file::open(&shape_file), shape_file, typed_path: String::new() }
    }

    pub fn refresh(&mut self) {
        self.shapes = shape_file::open(&self.shape_file);
    }

    /// A picture is added to the scene. A shape file has its shapes listed.
    pub fn open(&mut self, draft: &Draft, path: &Path) -> Option<Edit> {
        if path.extension().is_some_and(|extension| extension.to_string_lossy().to_lowercase().starts_with("json")) {
            path.clone_into(&mut self.shape_file);
            self.refresh();
            return None;
        }
        let background = Picture::load(path).ok().and_then(|picture| background_of(&picture));
        let cut_out = background.filter(|color| color.min_element() >= PAPER).map(|_| ("cut_out", true.into()));
        Some(Edit::Add(LIST.name, [("image", written(draft, path))].into_iter().chain(cut_out).collect()))
    }

    pub fn place_shape(&self, draft: &Draft, name: &str, more: &[(&'static str, Value)]) -> Edit {
        let keys = [("shape", name.into()), ("file", written(draft, &self.shape_file))];
        Edit::Add(LIST.name, keys.into_iter().chain(more.iter().map(|(key, value)| (*key, value.to_toml()))).collect())
    }

    /// Gives the purpose if the user asks for the file dialog.
    pub fn panel(&mut self, ui: &mut Ui, form: &mut Form, selected: &mut Option<usize>) -> Option<Purpose> {
        let draft = form.draft;
        theme::caption(ui, "Add");
        let wants_dialog = ui.horizontal(|ui| {
            let new_year = || format!("{}-01-01 00:00", Calendar::Real.at(0).year() + 1);
            let keys: Option<Vec<(_, Toml)>> =
                match ["Words", "A clock", "A countdown"].map(|name| ui.button(name).clicked()) {
                    [true, ..] => Some(vec![("text", "Happy Holidays".into())]),
                    [_, true, _] => Some(vec![("clock", "%H:%M".into())]),
                    [.., true] => Some(vec![("countdown", new_year().into()), ("text", "Happy New Year".into())]),
                    _ => None,
                };
            form.edits.extend(keys.map(|keys| Edit::Add(LIST.name, keys)));
            ui.button("A picture…").clicked()
        });
        ui.horizontal(|ui| {
            let width = ui.available_width() - 52.0;
            let path =
                ui.add(field(&mut self.typed_path, "Or the path of a picture or a shape file").desired_width(width));
            let is_entered = path.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            // File managers put quotes around a path that they copy.
            let typed = self.typed_path.trim().trim_matches(['"', '\'']).to_owned();
            if (ui.add_enabled(!typed.is_empty(), Button::new("Add")).clicked() || is_entered) && !typed.is_empty() {
                form.edits.extend(self.open(draft, &files::resolve(Path::new(&typed), draft.folder())));
            }
        });

        theme::caption(ui, "Add a shape");
        let file = name_of(&self.shape_file);
        match self.shapes.as_ref().map(|shapes| shapes.names().collect::<Vec<_>>()) {
            Err(fault) => theme::note(ui, fault, FAULT),
            Ok(names) if names.is_empty() => {
                theme::note(ui, &format!("{file} has none yet. Make one under Draw."), DIM)
            }
            Ok(names) => drop(ui.horizontal_wrapped(|ui| {
                for name in names {
                    if ui.button(excerpt(name)).on_hover_text(format!("From {file}")).clicked() {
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
            theme::group(ui, |ui| item(ui, form, index, entry, selected));
        }
        wants_dialog.inner.then_some(Purpose::Scenery)
    }
}

fn item(ui: &mut Ui, form: &mut Form, index: usize, entry: &Table, selected: &mut Option<usize>) {
    let (owner, is_selected) = (Owner::Entry(LIST.name, index), *selected == Some(index));
    let (name, own_keys): (_, &[&str]) = match SceneryItem::from_table(entry) {
        SceneryItem { image: Some(image), .. } => (name_of(&image.path), &["image", "cut_out", "tint"]),
        SceneryItem { clock: Some(_), .. } => ("The clock".into(), &["clock", "locale", "font", "color"]),
        SceneryItem { countdown: Some(_), .. } => {
            ("The countdown".into(), &["countdown", "text", "fireworks", "font", "color"])
        }
        SceneryItem { text: Some(words), .. } => (format!("“{}”", excerpt(&words.text)), &["text", "font", "color"]),
        SceneryItem { shape: Some(name), .. } => (name, &["shape", "file", "color"]),
        _ => (format!("Item {}", index + 1), &["text", "clock", "countdown", "image", "shape", "file"]),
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
    let keys = if is_selected { [own_keys, COMMON_KEYS].concat() } else { Vec::new() };
    form.faults_of_entry(ui, owner, &keys);
    for setting in keys.iter().filter_map(|key| LIST.setting(key)) {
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
pub fn written(draft: &Draft, path: &Path) -> Toml {
    path.strip_prefix(draft.folder()).unwrap_or(path).to_string_lossy().as_ref().into()
}
