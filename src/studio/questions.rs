//! What the studio asks before it goes on: a shape's name, leave to replace one, and leave to close.

use egui::{Id, Key, Modal, Response, Ui};

use super::controls::field;
use super::drawing::Drawing;
use super::scenery::name_of;
use super::shape_file::{self, SaveRefusal};
use super::sketch::Outline;
use super::theme::{self, DIM, FAULT, NIGHT};
use super::{Studio, Tab, drawing};
use crate::config::sections::SceneryItem;

pub enum Question {
    Name { name: String, failure: Option<String> },
    Replace { name: String },
    Close,
}

impl Studio {
    pub fn ask_to_close(&mut self) {
        if self.is_changed() || !self.drawing.sketch.outline.points.is_empty() {
            self.question = Some(Question::Close);
        } else {
            self.is_over = true;
        }
    }

    pub(super) fn ask_for_name(&mut self) {
        self.tab = Tab::Draw;
        self.drawing.sketch.change(Outline::close);
        let outline = &self.drawing.sketch.outline;
        match outline.fault() {
            Some(fault) => self.report(Err(drawing::refusal(fault))),
            None if !outline.is_closed => self.report(Err("A shape needs at least three points.".into())),
            None => {
                self.question =
                    Some(Question::Name { name: self.drawing.reopened.clone().unwrap_or_default(), failure: None })
            }
        }
    }

    pub(super) fn show_question(&mut self, context: &egui::Context) {
        let Some(question) = self.question.take() else { return };
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(20).corner_radius(8);
        let modal = Modal::new(Id::unique("question")).frame(frame).backdrop_color(NIGHT.gamma_multiply(0.55));
        let modal = modal.show(context, |ui| {
            ui.set_width(340.0);
            ui.spacing_mut().item_spacing.y = 12.0;
            match question {
                Question::Name { name, failure } => self.name(ui, name, failure),
                Question::Replace { name } => self.replace(ui, name),
                Question::Close => self.close(ui),
            }
        });
        if modal.should_close() {
            self.question = None;
        }
    }

    fn name(&mut self, ui: &mut Ui, mut name: String, failure: Option<String>) {
        ui.heading("Name the shape");
        let text = ui.add(field(&mut name, "Name").char_limit(60).desired_width(f32::INFINITY));
        let is_entered = text.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        focus_first(&text);
        match &failure {
            Some(failure) => theme::note(ui, failure, FAULT),
            None => theme::note(
                ui,
                &format!("It is saved in {}, and placed where you drew it.", name_of(&self.library.shape_file)),
                DIM,
            ),
        }
        let has_name = !name.trim().is_empty();
        ui.horizontal(|ui| {
            if (ui.add_enabled_ui(has_name, |ui| theme::lit_button(ui, "Save", has_name)).inner.clicked() || is_entered)
                && has_name
            {
                self.save_shape(name.trim().to_owned(), false);
            } else if !ui.button("Cancel").clicked() {
                self.question = Some(Question::Name { name, failure });
            }
        });
    }

    fn replace(&mut self, ui: &mut Ui, name: String) {
        ui.heading("Replace the shape?");
        ui.label(format!("{} already has a shape called “{name}”.", name_of(&self.library.shape_file)));
        ui.horizontal(|ui| {
            let (rename, replace) = (theme::lit_button(ui, "Choose another name", true), ui.button("Replace it"));
            focus_first(&rename);
            if replace.clicked() {
                self.save_shape(name, true);
            } else if rename.clicked() {
                self.question = Some(Question::Name { name, failure: None });
            } else {
                self.question = Some(Question::Replace { name });
            }
        });
    }

    fn close(&mut self, ui: &mut Ui) {
        let has_outline = !self.drawing.sketch.outline.points.is_empty();
        ui.heading("Save before closing?");
        if self.draft.is_changed() {
            ui.label(format!("Your changes to {} are not saved.", name_of(self.draft.path())));
        }
        if self.marking.is_changed() {
            ui.label("Your marks on the photo are not saved.");
        }
        if has_outline {
            ui.label("The outline that you drew is not saved.");
        }
        ui.horizontal(|ui| {
            let save = theme::lit_button(ui, if has_outline { "Save shape…" } else { "Save and close" }, true);
            let (discard, cancel) = (ui.button("Discard"), ui.button("Cancel"));
            focus_first(&save);
            if save.clicked() && has_outline {
                self.ask_for_name();
            } else if save.clicked() {
                self.is_over = self.save();
            } else if discard.clicked() {
                self.is_over = true;
            } else if !cancel.clicked() {
                self.question = Some(Question::Close);
            }
        });
    }

    fn save_shape(&mut self, name: String, may_replace: bool) {
        let outline = &self.drawing.sketch.outline;
        let is_reopened = self.drawing.reopened.as_ref() == Some(&name);
        match shape_file::save(&self.library.shape_file, &name, &outline.points, may_replace || is_reopened) {
            Err(SaveRefusal::Taken(name)) => self.question = Some(Question::Replace { name }),
            Err(SaveRefusal::Failed(failure)) => {
                log::error!("{failure}");
                self.question = Some(Question::Name { name, failure: Some(failure) });
            }
            Ok(()) => {
                let placed =
                    self.library.place_shape(&self.draft, &name, &outline.placing(self.screen.world_width() as f32));
                let shows_it = |item: &SceneryItem| {
                    item.shape.as_ref() == Some(&name)
                        && item.file.as_ref().is_some_and(|file| file.path == self.library.shape_file)
                };
                let is_placed = is_reopened && self.draft.loaded().config.scenery.iter().any(shows_it);
                self.drawing = Drawing::default();
                self.open(Tab::Scenery);
                self.reload();
                if is_placed || self.apply(vec![placed]) {
                    self.report(Ok(format!("saved “{name}” in {}", name_of(&self.library.shape_file))));
                }
            }
        }
    }
}

/// Gives a question's first control the keyboard, unless another of its controls has it.
fn focus_first(control: &Response) {
    let context = &control.ctx;
    let focused = context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id));
    if focused.is_none_or(|widget| widget.layer_id != control.layer_id) && control.enabled() {
        control.request_focus();
    }
}
