//! The window's parts: the panel with its tabs, the faults and Save, and the scene with a line of help below it.

use egui::emath::GuiRounding;
use egui::{Align, Button, Frame, Layout, Margin, Panel, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::dialog::Purpose;
use super::export::Export;
use super::form::Form;
use super::scenery::name_of;
use super::theme::{self, CONTROL, DIM, FAULT, LAMP, NIGHT, PANEL, SNOW};
use super::{Studio, Tab, drawing, photo, placing, settings, weather, wording};
use crate::config::Severity;

pub const PANEL_WIDTH: f32 = 400.0;
/// Of a window that is too narrow for the scene to stand beside it.
const PANEL_SHARE_BELOW: f32 = 0.42;
const PADDING: i8 = 16;
const HINT_HEIGHT: f32 = 52.0;
const HINT: &str =
    "Every change shows at once. Point at a setting's name for its help. Ctrl+S saves, and Ctrl+Z undoes.";

impl Studio {
    /// Returns the help for the row that has the keyboard.
    pub(super) fn show_panel(&mut self, ui: &mut Ui) -> Option<String> {
        let room = ui.available_size();
        let side = match room.x < 2.0 * PANEL_WIDTH && room.y > room.x {
            true => Panel::bottom("panel below").exact_size(PANEL_SHARE_BELOW * room.y),
            false => Panel::right("panel").exact_size(PANEL_WIDTH),
        };
        side.resizable(false)
            .frame(Frame::new().fill(PANEL))
            .show(ui, |ui| {
                let padded =
                    |top, bottom| Frame::new().inner_margin(Margin { left: PADDING, right: PADDING, top, bottom });
                Panel::top("tabs").resizable(false).frame(padded(12, 0)).show(ui, |ui| self.show_tabs(ui));
                // Laid out last, so that Tab reaches the settings before Save. Its height is the one it had a moment ago.
                let (area, footer_id) = (ui.available_rect_before_wrap(), ui.scope_id().with("footer"));
                let footer_height = ui.data(|data| data.get_temp(footer_id)).unwrap_or(48.0);
                let (body, footer) = area.split_top_bottom_at_y((area.bottom() - footer_height).max(area.top()));

                let mut body_ui = ui.new_child(egui::UiBuilder::new().max_rect(body));
                body_ui.shrink_clip_rect(body);
                let scroll = ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).animated(false);
                let help = scroll.show(&mut body_ui, |ui| padded(4, 12).show(ui, |ui| self.show_tab(ui)).inner).inner;

                ui.painter().hline(footer.x_range(), footer.top(), (1.0, CONTROL));
                let mut footer_ui = ui.new_child(egui::UiBuilder::new().max_rect(footer));
                let height = padded(12, 12).show(&mut footer_ui, |ui| self.show_footer(ui)).response.rect.height();
                ui.data_mut(|data| data.insert_temp(footer_id, height));
                help
            })
            .inner
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("snowhill");
            ui.label(RichText::new("studio").heading().color(LAMP));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.show_exports(ui));
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let size = vec2(ui.available_width() / Tab::ALL.len() as f32, 32.0);
            for (tab, name, key) in Tab::ALL {
                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                let is_lit = self.tab == tab || response.hovered();
                let font = egui::TextStyle::Button.resolve(ui.style());
                ui.painter().text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    name,
                    font,
                    if is_lit { SNOW } else { DIM },
                );
                if self.tab == tab {
                    ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 3.0), 0.0, LAMP);
                }
                if response.has_focus() {
                    ui.painter().rect_stroke(rect.shrink(4.0), 4.0, (1.0, LAMP), egui::StrokeKind::Inside);
                }
                if response.on_hover_text(format!("Ctrl+{}", key.name())).clicked() {
                    self.open(tab);
                }
            }
        });
    }

    fn show_tab(&mut self, ui: &mut Ui) -> Option<String> {
        let mut form = Form::new(&self.draft, self.refusal.as_ref());
        let (mut wants_name, mut wants_file) = (false, None);
        match self.tab {
            Tab::Settings => settings::panel(ui, &mut form, &self.name, &mut self.rolled_place, &self.recent),
            Tab::Weather => weather::panel(ui, &mut form),
            Tab::Scenery => wants_file = self.library.panel(ui, &mut form, &mut self.placing.selected),
            Tab::Draw => {
                wants_name =
                    self.drawing.panel(ui, self.library.shapes.as_ref().ok(), self.screen.world_width() as f32);
            }
            Tab::Photo => wants_file = self.marking.panel(ui, &mut form),
        }
        let focused = ui.memory(|memory| memory.focused());
        let arrived = focused.filter(|_| std::mem::replace(&mut self.focused, focused) != focused);
        if let Some(widget) =
            arrived.and_then(|id| ui.ctx().read_response(id)).filter(|widget| ui.min_rect().contains_rect(widget.rect))
        {
            ui.scroll_to_rect(widget.rect.expand(8.0), None);
        }
        let Form { edits, help, refusal, .. } = form;
        if let Some(shown) = self.refusal.as_ref().filter(|_| refusal.is_none()) {
            self.outcome.take_if(|outcome| outcome.as_ref().err() == Some(&shown.message));
        }
        self.apply(edits);
        wants_file.into_iter().for_each(|purpose| self.dialog.open(purpose));
        if wants_name {
            self.ask_for_name();
        }
        help
    }

    fn show_footer(&mut self, ui: &mut Ui) {
        const MOST_SHOWN: usize = 4;
        let file = name_of(self.draft.path());
        for fault in self.draft.faults().take(MOST_SHOWN) {
            theme::note(ui, &wording::fault(fault), if fault.severity == Severity::Error { FAULT } else { LAMP });
        }
        if let Some(more @ 1..) = self.draft.faults().count().checked_sub(MOST_SHOWN) {
            theme::note(ui, &format!("and {more} more, which `snowhill config check` lists"), DIM);
        }
        let flags = self.draft.flags();
        if !flags.is_empty() {
            ui.horizontal_wrapped(|ui| {
                theme::note(ui, "Shown but not saved:", DIM);
                ui.label(RichText::new(flags.join(" ")).monospace().size(12.0).color(DIM));
            });
        }
        if let Some(thinning) = self.thinning {
            theme::note(ui, &sentence(thinning), LAMP);
        }
        if let Some(Err(failure)) = &self.outcome {
            theme::note(ui, &sentence(failure), FAULT);
        }
        ui.horizontal(|ui| {
            let is_changed = self.is_changed();
            ui.spacing_mut().button_padding.x = 16.0;
            if ui.add_enabled_ui(is_changed, |ui| theme::lit_button(ui, "Save", is_changed)).inner.clicked() {
                self.save();
            }
            if ui.add_enabled(is_changed, Button::new("Revert")).on_hover_text("Drop every unsaved change").clicked() {
                self.draft.revert();
                self.marking.revert();
                (self.outcome, self.refusal) = (None, None);
            }
            let status = match &self.outcome {
                Some(Ok(news)) => sentence(news),
                _ if is_changed => format!("Unsaved changes to {file}"),
                _ => file,
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = egui::Label::new(RichText::new(status).small().color(DIM)).truncate();
                ui.add(label).on_hover_text(self.draft.path().display().to_string());
            });
        });
    }

    fn show_exports(&mut self, ui: &mut Ui) {
        if let Some(share) = self.export.as_ref().map(Export::progress) {
            if ui.button("Stop").clicked() {
                self.export = None;
            }
            ui.add(egui::ProgressBar::new(share).fill(CONTROL).text("Saving…"));
            return;
        }
        for (purpose, label, help) in [
            (Purpose::SaveFilm, "Film…", "Save ten seconds of this landscape that repeat without a seam"),
            (Purpose::SavePicture, "Picture…", "Save this landscape, as large as your screen"),
        ] {
            if ui.button(label).on_hover_text(help).clicked() {
                self.dialog.open(purpose);
            }
        }
    }

    /// The largest place of the screen's shape that the panel leaves, on whole pixels.
    pub(super) fn place_scene(&self, ui: &mut Ui, help: Option<String>) -> Rect {
        let area = ui.available_rect_before_wrap().shrink(PADDING.into());
        let room = vec2(area.width(), area.height() - HINT_HEIGHT).max(vec2(16.0, 16.0));
        let shape = vec2(self.screen.world_width() as f32, 1.0);
        let scene = Rect::from_center_size(area.min + room / 2.0, shape * (room / shape).min_elem());
        let scene = scene.round_to_pixels(ui.pixels_per_point());

        let hint = match self.tab {
            _ if ui.input(|input| !input.raw.hovered_files.is_empty()) => {
                "Drop a photo to make it the scene, or a logo or a shape file to add it."
            }
            Tab::Settings | Tab::Weather => HINT,
            Tab::Scenery => placing::HINT,
            Tab::Draw => drawing::HINT,
            Tab::Photo => photo::HINT,
        };
        let below = area.with_min_y(scene.bottom() + f32::from(PADDING));
        let mut hint_ui = ui.new_child(egui::UiBuilder::new().max_rect(below).layout(Layout::top_down(Align::Center)));
        hint_ui.colored_label(DIM, help.as_deref().unwrap_or(hint));
        ui.painter().rect_stroke(scene, 0.0, (1.0, NIGHT.lerp_to_gamma(CONTROL, 0.7)), egui::StrokeKind::Outside);
        scene
    }
}

/// Messages start in lower case for the terminal. One that starts with a key keeps its spelling.
fn sentence(message: &str) -> String {
    match message.split_once(' ') {
        Some((first, rest)) if first.chars().all(char::is_alphabetic) => {
            format!("{} {rest}", wording::title(first))
        }
        _ => message.to_owned(),
    }
}
