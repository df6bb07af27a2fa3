//! Rows of settings. A form only gathers edits, which the studio makes once the whole panel is laid out.

use egui::{Align, Label, Layout, Ui, vec2};

use super::controls::{self, FieldChange};
use super::draft::Draft;
use super::edit::Edit;
use super::theme::{self, FAULT, GAP, LAMP, ROW_HEIGHT};
use super::wording;
use crate::config::Severity;
use crate::config::document::Owner;
use crate::config::setting::{Section, Setting, Table};

const LABEL_WIDTH: f32 = 116.0;

/// Why a change to a field was not made.
pub struct Refusal {
    pub field: (Owner, &'static str),
    pub message: String,
}

pub struct Form<'a> {
    pub draft: &'a Draft,
    /// None once it has been shown beside its field.
    pub refusal: Option<&'a Refusal>,
    pub edits: Vec<Edit>,
    /// The help for the row that has the keyboard, which raises no tooltip.
    pub help: Option<String>,
}

impl<'a> Form<'a> {
    pub fn new(draft: &'a Draft, refusal: Option<&'a Refusal>) -> Self {
        Self { draft, refusal, edits: Vec::new(), help: None }
    }

    /// A key of a plain section.
    pub fn setting(&mut self, ui: &mut Ui, section: &Section, setting: &Setting, label: &str) {
        let value = self.draft.loaded().config.values.get(section, setting.key());
        let folder = self.draft.folder();
        self.row(ui, Owner::Section(section.name), setting, label, |ui| controls::control(ui, setting, value, folder));
    }

    /// The same as one slider between two words.
    pub fn between(&mut self, ui: &mut Ui, section: &Section, setting: &Setting, label: &str, ends: [&str; 2]) {
        let value = self.draft.loaded().config.values.get(section, setting.key());
        self.row(ui, Owner::Section(section.name), setting, label, |ui| controls::between(ui, setting, value?, ends));
    }

    /// A key of a list's entry.
    pub fn entry_key(&mut self, ui: &mut Ui, owner: Owner, setting: &Setting, entry: &Table) {
        let folder = self.draft.folder();
        let control = |ui: &mut Ui| controls::control(ui, setting, entry.get(setting.key()), folder);
        self.row(ui, owner, setting, &wording::label(setting.key()), control);
    }

    /// Those that are about none of the keys whose rows are shown.
    pub fn faults_of_entry(&self, ui: &mut Ui, owner: Owner, shown: &[&str]) {
        self.faults(ui, owner, |key| !shown.contains(&key));
    }

    fn faults(&self, ui: &mut Ui, owner: Owner, is_wanted: impl Fn(&str) -> bool) {
        for fault in self.draft.faults() {
            let (section, key) = fault.key.split_once('.').unwrap_or(("", &fault.key));
            let is_owners = match owner {
                Owner::Section(name) => section == name,
                Owner::Entry(list, index) => [section, key].contains(&list) && fault.place.entry == Some(index),
            };
            if is_owners && is_wanted(key) {
                theme::note(
                    ui,
                    &wording::plain(&fault.message),
                    if fault.severity == Severity::Error { FAULT } else { LAMP },
                );
            }
        }
    }

    /// A label with its help, a control, and a reset if the file has the key.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        owner: Owner,
        setting: &Setting,
        label: &str,
        control: impl FnOnce(&mut Ui) -> Option<FieldChange>,
    ) {
        let key = setting.key();
        let is_written = self.draft.document().written(owner).contains_key(key);
        let help = wording::help(setting);
        let row = ui.push_id((owner, key), |ui| {
            ui.horizontal_top(|ui| {
                cell(ui, LABEL_WIDTH, |ui| {
                    ui.add(Label::new(label).truncate());
                    ui.interact(ui.max_rect(), ui.scope_id().with("help"), egui::Sense::hover()).on_hover_text(&help);
                });
                let change = cell(ui, ui.available_width() - ROW_HEIGHT - GAP, control);
                let is_reset = theme::reset_button(ui, is_written);
                let is_reset = is_written && is_reset.on_hover_text("Reset to the usual value").clicked();
                if is_reset { Some(FieldChange::Reset) } else { change }
            })
            .inner
        });
        self.faults(ui, owner, |faulty| faulty == key);
        if let Some(refusal) = self.refusal.take_if(|refusal| refusal.field == (owner, key)) {
            theme::note(ui, &refusal.message, FAULT);
        }
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        if focused.is_some_and(|widget| row.response.rect.intersect(ui.clip_rect()).contains(widget.rect.center())) {
            self.help = Some(help);
        }
        self.edits.extend(row.inner.map(|change| match change {
            FieldChange::To(value) => Edit::Set(owner, key, Some(value)),
            FieldChange::Reset => Edit::Set(owner, key, None),
        }));
    }
}

fn cell<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let fill = |ui: &mut Ui| {
        ui.set_min_size(vec2(width, ROW_HEIGHT));
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::left_to_right(Align::Center), fill).inner
}
