//! The Draw tab: an outline drawn on the scene, by pointer or by keyboard.

use egui::{Button, CursorIcon, Key, PointerButton, Pos2, Shape, Stroke, Ui, vec2};
use glam::{DVec2, Vec2};

use super::sketch::{Outline, PIXELS_HIGH, Sketch, to_pixels, to_world};
use super::theme::{self, DIM, FAULT, LAMP, SNOW};
use super::view::{PreviewArea, REACH};
use crate::config::excerpt;
use crate::geometry::polygon::{self, OutlineFault};
use crate::import::ShapeFile;

pub const HINT: &str = "Click to place points, and click the first one to close the outline. S saves it.";

const KEYS: &[(&str, &str)] = &[
    ("Click, Space", "Place a point"),
    ("Drag, Ctrl+arrows", "Move a point"),
    ("Right click, Delete", "Delete a point"),
    ("First point, Enter", "Close the outline"),
    ("Arrows", "Move the cursor; finely with Shift"),
    ("Ctrl+Z", "Undo"),
    ("S", "Name and save the shape"),
];

#[derive(Default)]
pub struct Drawing {
    pub sketch: Sketch,
    /// The saved shape that it started from.
    pub reopened: Option<String>,
    /// Where the next point goes. The pointer and the arrow keys both move it.
    cursor: Option<DVec2>,
    dragged: Option<usize>,
}

impl Drawing {
    /// True if the user asks to save the shape. The world is `width` wide.
    pub fn panel(&mut self, ui: &mut Ui, saved: Option<&ShapeFile>, width: f32) -> bool {
        theme::caption(ui, "Outline");
        let outline = self.sketch.outline.clone();
        let count = outline.points.len();
        theme::group(ui, |ui| match (outline.fault(), outline.triangles()) {
            (Some(fault), _) => drop(ui.colored_label(FAULT, refusal(fault))),
            (None, Ok(triangles)) if outline.is_closed => {
                drop(ui.label(format!("{count} points, {}", counted(triangles.len(), "triangle"))))
            }
            _ if count == 0 => drop(ui.label("Click in the scene to start a shape.")),
            _ => drop(ui.label(format!("Open, with {}", counted(count, "point")))),
        });
        let buttons = ui.horizontal(|ui| {
            if ui.add_enabled(count >= 3 && !outline.is_closed, Button::new("Close")).clicked() {
                self.sketch.change(Outline::close);
            }
            if ui.add_enabled(self.sketch.can_undo(), Button::new("Undo")).clicked() {
                self.sketch.undo();
            }
            if ui.add_enabled(count > 0, Button::new("Clear")).clicked() {
                self.sketch.change(|outline| *outline = Outline::default());
                self.reopened = None;
            }
            let is_ready = outline.shape().is_some();
            ui.add_enabled_ui(is_ready, |ui| theme::lit_button(ui, "Save shape…", is_ready)).inner.clicked()
        });
        let saved: Vec<_> = saved.into_iter().flat_map(ShapeFile::plain_outlines).collect();
        if !saved.is_empty() {
            theme::caption(ui, "Reopen a shape");
            ui.horizontal_wrapped(|ui| {
                for (name, points) in saved.into_iter().filter(|(name, _)| ui.button(excerpt(name)).clicked()) {
                    self.sketch.change(|outline| *outline = Outline::on_screen(points, width));
                    self.reopened = Some(name.to_owned());
                }
            });
        }
        theme::caption(ui, "Pointer and keys");
        egui::Grid::new("keys").spacing([14.0, 0.0]).show(ui, |ui| {
            for (keys, effect) in KEYS {
                ui.small(*keys);
                ui.label(egui::RichText::new(*effect).small().color(DIM));
                ui.end_row();
            }
        });
        buttons.inner
    }

    pub fn interact(&mut self, view: &PreviewArea) {
        let response = &view.response;
        let corner = Vec2::new(view.width, 1.0);
        let inside = |world: Vec2| to_pixels(world.clamp(Vec2::ZERO, corner));
        let reach = f64::from(REACH / response.rect.height()) * PIXELS_HIGH;
        let (is_pointing, holds_command) = response.ctx.input(|input| {
            (input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_released(), input.modifiers.command)
        });
        if let Some(pointer) = view.pointer().filter(|_| is_pointing) {
            self.cursor = Some(inside(view.to_world(pointer)));
        }
        let mut cursor = self.cursor.unwrap_or(inside(corner / 2.0));
        let near = self.sketch.outline.point_near(cursor, reach);

        if let Some(start) = view.drag_start() {
            // A click that slips a little still places its point, which then follows the pointer.
            let start = inside(view.to_world(start));
            match self.sketch.outline.point_near(start, reach) {
                Some(_) => self.sketch.remember(),
                None => self.sketch.change(|outline| outline.add(start)),
            }
            self.dragged = self.sketch.outline.point_near(start, reach);
        }
        self.dragged.take_if(|_| !response.dragged());
        if let Some(point) = self.dragged.and_then(|index| self.sketch.outline.points.get_mut(index)) {
            *point = cursor;
        } else if let Some(stride) = view.stride() {
            let held = near.filter(|_| holds_command);
            cursor = inside(to_world(held.map_or(cursor, |index| self.sketch.outline.points[index])) + stride);
            held.into_iter().for_each(|index| self.sketch.change(|outline| outline.points[index] = cursor));
            self.cursor = Some(cursor);
        } else if response.clicked_by(PointerButton::Primary) || view.pressed(Key::Space) {
            match near {
                Some(0) => self.sketch.change(Outline::close),
                Some(_) => {}
                None => self.sketch.change(|outline| outline.add(cursor)),
            }
        } else if view.pressed(Key::Enter) {
            self.sketch.change(Outline::close);
        } else if response.secondary_clicked() || view.pressed(Key::Delete) || view.pressed(Key::Backspace) {
            let last = self.sketch.outline.points.len().checked_sub(1).filter(|_| !response.secondary_clicked());
            near.or(last).into_iter().for_each(|index| self.sketch.change(|outline| outline.remove(index)));
        }

        let near = self.sketch.outline.point_near(cursor, reach);
        if response.hovered() {
            response.ctx.set_cursor_icon(if near.is_some() { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }
        self.paint(view, (response.hovered() || response.has_focus()).then_some(cursor), near);
    }

    pub fn paint(&self, view: &PreviewArea, cursor: Option<DVec2>, near: Option<usize>) {
        let (outline, painter) = (&self.sketch.outline, &view.painter);
        let on_screen = |point: DVec2| view.to_screen(to_world(point));
        let points: Vec<Pos2> = outline.points.iter().copied().map(on_screen).collect();
        let fault = outline.fault();
        let color = if fault.is_some() { FAULT } else { LAMP };

        for triangle in outline.triangles().into_iter().flatten().filter(|_| outline.is_closed) {
            for side in polygon::edges(&triangle.map(on_screen)) {
                painter.line_segment(side, (1.0, DIM.gamma_multiply(0.6)));
            }
        }
        let sides = points.len().saturating_sub(usize::from(!outline.is_closed));
        painter.extend(polygon::edges(&points).take(sides).map(|side| Shape::line_segment(side, (1.5, color))));
        if let Some(cursor) = cursor.map(on_screen) {
            if let Some(last) = points.last().filter(|_| !outline.is_closed) {
                painter.extend(Shape::dashed_line(&[*last, cursor], Stroke::new(1.0, color), 5.0, 4.0));
            }
            for arm in [vec2(7.0, 0.0), vec2(0.0, 7.0)] {
                painter.line_segment([cursor - arm, cursor + arm], (1.0, SNOW));
            }
        }
        for (index, point) in points.iter().enumerate() {
            let is_large = near == Some(index) || (index == 0 && !outline.is_closed);
            view.handle(*point, if is_large { 5.5 } else { 3.5 }, color);
        }
        if let Some(OutlineFault::Crosses(place)) = fault {
            painter.circle(on_screen(place), 11.0, FAULT.gamma_multiply(0.3), (2.0, FAULT));
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn refusal(fault: OutlineFault) -> String {
    let problem = match fault {
        OutlineFault::NoArea => "has no area",
        OutlineFault::Crosses(_) => "crosses itself",
        OutlineFault::Overlaps => "overlaps itself",
    };
    format!("The outline {problem}, so it cannot be saved.")
}
