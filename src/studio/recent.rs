//! The landscapes that were seen last, as small pictures to click.

use egui::{Align2, Color32, Rect, Sense, StrokeKind, TextStyle, TextureId, Ui, pos2, vec2};

use super::theme::{CONTROL, DIM, LAMP, SNOW};
use crate::scene::LandscapeName;

const COLUMNS: usize = 4;
const MOST: usize = 2 * COLUMNS;
const GAP: f32 = 5.0;

pub struct Memory {
    pub name: LandscapeName,
    /// None until it has been painted.
    pub picture: Option<TextureId>,
}

/// Newest first. Going back to one leaves the order as it is, so that nothing moves from under the pointer.
#[derive(Default)]
pub struct Recent(pub Vec<Memory>);

impl Recent {
    pub fn note(&mut self, name: &LandscapeName) {
        if self.0.iter().all(|memory| memory.name != *name) {
            self.0.insert(0, Memory { name: name.clone(), picture: None });
            self.0.truncate(MOST);
        }
    }

    /// Gives the one that was clicked.
    pub fn show(&self, ui: &mut Ui, shown: &LandscapeName) -> Option<&LandscapeName> {
        let width = (ui.available_width() + GAP) / COLUMNS as f32 - GAP;
        let size = vec2(width, width * 9.0 / 16.0);
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * size.y + GAP), Sense::hover());
        let place = |index: usize| {
            let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            Rect::from_min_size(area.min + cell * (size + vec2(GAP, GAP)), size)
        };
        for index in 0..MOST {
            ui.painter().rect_filled(place(index), 3.0, CONTROL.gamma_multiply(0.45));
        }
        let mut clicked = None;
        for (index, Memory { name, picture }) in self.0.iter().enumerate() {
            let rect = place(index);
            let response = ui.interact(rect, ui.scope_id().with(("recent", index)), Sense::click());
            let painter = ui.painter_at(rect);
            match picture {
                Some(picture) => {
                    _ = painter.image(
                        *picture,
                        rect,
                        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                        Color32::WHITE,
                    )
                }
                None => {
                    _ = painter.text(
                        rect.center(),
                        Align2::CENTER_CENTER,
                        &name.seed,
                        TextStyle::Small.resolve(ui.style()),
                        DIM,
                    )
                }
            }
            if response.hovered() || response.has_focus() {
                painter.rect_stroke(rect, 0.0, (2.0, SNOW), StrokeKind::Inside);
            } else if name == shown {
                painter.rect_stroke(rect, 0.0, (2.0, LAMP), StrokeKind::Inside);
            }
            if response.on_hover_text(format!("Seed {name}")).clicked() {
                clicked = Some(name);
            }
        }
        clicked
    }
}
