//! The scene's place in the window, and the input that goes to it.

use egui::{EventFilter, Id, Key, Painter, Pos2, Rect, Response, Sense, Ui, pos2};
use glam::Vec2;

use super::theme::{HAZE, NIGHT};

/// How near the pointer has to be to a handle, in points.
pub const REACH: f32 = 9.0;
/// How far an arrow key moves things, and with Shift, in world units.
const STRIDE: f32 = 20.0 / 1080.0;
const FINE_STRIDE: f32 = 1.0 / 1080.0;

pub struct PreviewArea {
    pub response: Response,
    pub painter: Painter,
    /// The x of the right edge, in world units.
    pub width: f32,
}

impl PreviewArea {
    fn id() -> Id {
        Id::unique("scene")
    }

    /// With a tool in hand the scene takes the pointer, and can take the keyboard.
    pub fn new(ui: &mut Ui, rect: Rect, width: f32, has_tool: bool) -> Self {
        let response = ui.interact(rect, Self::id(), if has_tool { Sense::click_and_drag() } else { Sense::hover() });
        if response.is_pointer_button_down_on() || response.clicked() {
            response.request_focus();
        }
        if response.has_focus() {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::id(), arrows));
            ui.painter().rect_stroke(rect, 0.0, (1.0, HAZE), egui::StrokeKind::Outside);
        }
        Self { response, painter: ui.painter_at(rect.expand(REACH)), width }
    }

    pub fn to_screen(&self, world: Vec2) -> Pos2 {
        let rect = self.response.rect;
        pos2(rect.left() + world.x * rect.height(), rect.bottom() - world.y * rect.height())
    }

    pub fn to_world(&self, point: Pos2) -> Vec2 {
        let rect = self.response.rect;
        Vec2::new(point.x - rect.left(), rect.bottom() - point.y) / rect.height()
    }

    pub fn pointer(&self) -> Option<Pos2> {
        self.response.interact_pointer_pos().or(self.response.hover_pos())
    }

    /// Where the button went down, at the moment that this turns out to be a drag.
    pub fn drag_start(&self) -> Option<Pos2> {
        let origin = self.response.ctx.input(|input| input.pointer.press_origin());
        origin.filter(|_| self.response.drag_started_by(egui::PointerButton::Primary))
    }

    /// Keys go to the scene unless a control or a question has the keyboard.
    pub fn pressed(&self, key: Key) -> bool {
        let context = &self.response.ctx;
        context
            .memory(|memory| memory.top_modal_layer().is_none() && memory.focused().is_none_or(|id| id == Self::id()))
            && context.input(|input| input.key_pressed(key))
    }

    /// The move that the arrow keys ask for.
    pub fn stride(&self) -> Option<Vec2> {
        let arrows = [
            (Key::ArrowLeft, Vec2::NEG_X),
            (Key::ArrowRight, Vec2::X),
            (Key::ArrowDown, Vec2::NEG_Y),
            (Key::ArrowUp, Vec2::Y),
        ];
        let (_, direction) = arrows.into_iter().find(|(key, _)| self.pressed(*key))?;
        Some(direction * if self.response.ctx.input(|input| input.modifiers.shift) { FINE_STRIDE } else { STRIDE })
    }

    /// Ringed in dark, so that it shows on snow as well as on sky.
    pub fn handle(&self, at: Pos2, radius: f32, color: egui::Color32) {
        self.painter.circle(at, radius, color, (1.5, NIGHT));
    }
}
