//! The Weather tab: a card for each phase.

use egui::{Align, Layout, Ui};
use toml_edit::Value as Toml;

use super::edit::Edit;
use super::form::Form;
use super::theme::{self, DIM};
use crate::config::document::Owner;
use crate::config::presets;
use crate::config::sections::Phase;
use crate::config::setting::{Declared, Section, Table};

const LIST: &Section = Phase::SECTION;
const NEW_PHASE_LASTS: &str = "1m";

pub fn panel(ui: &mut Ui, form: &mut Form) {
    let (draft, config) = (form.draft, &form.draft.loaded().config);
    let is_own = draft.document().has_list(LIST.name);
    let phases =
        if is_own { draft.entries(LIST) } else { config.values.lists.get(LIST.name).cloned().unwrap_or_default() };
    theme::caption(ui, "Phases");
    theme::note(ui, LIST.help, DIM);

    for (index, phase) in phases.iter().enumerate() {
        theme::group(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("Phase {}", index + 1));
                if ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Remove")).inner.clicked() {
                    form.edits.push(Edit::Remove(LIST.name, index));
                    if phases.len() == 1 && presets::text(&config.general.preset).contains("[[weather]]") {
                        // With no list in the file, the preset's would come back.
                        form.edits.push(Edit::Set(Owner::Section(""), LIST.name, Some(toml_edit::Array::new().into())));
                    }
                }
            });
            LIST.settings.iter().for_each(|setting| form.entry_key(ui, Owner::Entry(LIST.name, index), setting, phase));
        });
    }
    if ui.button("Add a phase").clicked() {
        if phases.last().is_some_and(|last| !last.contains_key("for")) {
            form.edits.push(Edit::Set(Owner::Entry(LIST.name, phases.len() - 1), "for", Some(NEW_PHASE_LASTS.into())));
        }
        let number = |number| super::sketch::tidy(number).into();
        let keys = [
            ("for", NEW_PHASE_LASTS.into()),
            ("intensity", number(config.snow.intensity)),
            ("wind", number(config.wind.speed)),
        ];
        form.edits.push(Edit::Add(LIST.name, keys.into()));
    }

    // The file's list replaces the preset's, so the first change brings all of the preset's phases into the file.
    if !is_own && !form.edits.is_empty() {
        form.edits.splice(..0, phases.iter().map(|phase| Edit::Add(LIST.name, keys_of(phase))));
    }
}

fn keys_of(phase: &Table) -> Vec<(&'static str, Toml)> {
    LIST.settings.iter().filter_map(|setting| Some((setting.key(), phase.get(setting.key())?.to_toml()))).collect()
}
