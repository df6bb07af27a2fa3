//! Moves, scales, turns and removes scenery in the scene itself.

use egui::{CursorIcon, Key, PointerButton, Pos2, Shape, Stroke};
use glam::{Affine2, Vec2};

use super::draft::Draft;
use super::edit::Edit;
use super::scenery::LIST;
use super::sketch::tidy;
use super::theme::{DIM, LAMP};
use super::view::{PreviewArea, REACH};
use crate::config::document::Owner;
use crate::config::sections::{SceneryItem, check_entry};
use crate::config::setting::Kind;
use crate::config::value::Value;
use crate::scene::scenery::Surroundings;

pub const HINT: &str =
    "Drag an item to move it, a corner to scale it, the knob to turn it. A right click or Delete removes it.";

/// How far the knob stands above the box, in points.
const STALK: f32 = 24.0;

#[derive(Default)]
pub struct Placing {
    /// An index into the file's entries.
    pub selected: Option<usize>,
    /// What is held, the item as it was then, and where it was taken hold of.
    drag: Option<(Grip, Placed, Vec2)>,
}

#[derive(Clone, Copy)]
enum Grip {
    Body,
    Corner,
    Knob,
}

#[derive(Clone)]
struct Placed {
    entry: usize,
    item: SceneryItem,
    placement: Affine2,
}

impl Placed {
    fn all(draft: &Draft, surroundings: &Surroundings) -> Vec<Self> {
        let entries = draft.entries(LIST);
        let valid = (0..entries.len()).filter(|&entry| check_entry(LIST, &entries[entry], false).is_ok());
        let items = valid.zip(draft.loaded().config.scenery.iter().zip(&draft.loaded().figures));
        let shown = items.filter_map(|(entry, (item, figure))| Some((entry, (item, figure.as_ref()?))));
        let (entries, items): (Vec<_>, Vec<_>) = shown.unzip();
        let placed = entries.into_iter().zip(&items).zip(surroundings.place(&items));
        placed
            .map(|((entry, &(item, _)), placed)| Self { entry, item: item.clone(), placement: placed.onto_screen })
            .collect()
    }

    fn height(&self) -> f32 {
        self.placement.y_axis.length()
    }

    fn pivot(&self) -> Vec2 {
        self.placement.transform_point2(self.item.pivot)
    }

    fn corners(&self, view: &PreviewArea) -> [Pos2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| view.to_screen(self.placement.transform_point2(corner)))
    }

    /// From the middle of the top side to the knob.
    fn stalk(&self, view: &PreviewArea) -> [Pos2; 2] {
        let [bottom_left, _, top_right, top_left] = self.corners(view);
        let foot = top_left.lerp(top_right, 0.5);
        [foot, foot + (top_left - bottom_left).normalized() * STALK]
    }

    fn handle_at(&self, view: &PreviewArea, point: Pos2) -> Option<Grip> {
        let is_near = |handle: &Pos2| handle.distance(point) <= REACH;
        is_near(&self.stalk(view)[1]).then_some(Grip::Knob).or(self
            .corners(view)
            .iter()
            .any(is_near)
            .then_some(Grip::Corner))
    }

    fn contains(&self, world: Vec2) -> bool {
        let local = self.placement.inverse().transform_point2(world);
        local.min_element() >= 0.0 && local.max_element() <= 1.0
    }

    fn set(&self, key: &'static str, value: Option<Value>) -> Edit {
        Edit::Set(Owner::Entry(LIST.name, self.entry), key, value.as_ref().map(Value::to_toml))
    }

    fn moved(&self, by: Vec2, width: f32) -> Vec<Edit> {
        let position = ((self.pivot() + by) / Vec2::new(width, 1.0)).to_array().map(|part| allowed("position", part));
        // One that has placed itself may have shrunk to fit.
        let height = Value::Number(allowed("height", self.height()));
        vec![
            self.set("position", Some(Value::Numbers(position))),
            self.set("x", None),
            self.set("height", Some(height)),
        ]
    }

    fn dragged(&self, grip: Grip, from: Vec2, to: Vec2, width: f32) -> Vec<Edit> {
        let (old_arm, new_arm) = (from - self.pivot(), to - self.pivot());
        let (key, number) = match grip {
            Grip::Body => return self.moved(to - from, width),
            Grip::Corner => ("height", self.height() * new_arm.length() / old_arm.length().max(1e-4)),
            Grip::Knob => {
                let turn = (new_arm.to_angle() - old_arm.to_angle()).to_degrees();
                ("rotation", ((self.item.rotation + turn + 180.0).rem_euclid(360.0) - 180.0).round())
            }
        };
        vec![self.set(key, Some(Value::Number(allowed(key, number))))]
    }
}

/// The nearest number that a key allows.
fn allowed(key: &str, number: f32) -> f64 {
    match LIST.setting(key).map(|setting| setting.kind) {
        Some(Kind::Number(limits) | Kind::Pair(limits)) => tidy(number).clamp(limits.min, limits.max),
        _ => tidy(number),
    }
}

impl Placing {
    pub fn interact(&mut self, view: &PreviewArea, draft: &Draft, surroundings: &Surroundings) -> Vec<Edit> {
        let (response, width) = (&view.response, view.width);
        let all = Placed::all(draft, surroundings);
        let selected = all.iter().find(|placed| Some(placed.entry) == self.selected);
        let grip_at = |point: Pos2| {
            let handle = selected.and_then(|placed| Some((placed.handle_at(view, point)?, placed)));
            handle.or_else(|| Some((Grip::Body, all.iter().rfind(|placed| placed.contains(view.to_world(point)))?)))
        };
        let hovered = view.pointer().and_then(grip_at);

        if let Some(start) = view.drag_start() {
            self.drag = grip_at(start).map(|(grip, placed)| (grip, placed.clone(), view.to_world(start)));
            self.selected = self.drag.as_ref().map(|(_, placed, _)| placed.entry);
        } else if response.clicked_by(PointerButton::Primary) {
            self.selected = hovered.map(|(_, placed)| placed.entry);
        }
        self.drag.take_if(|_| !response.dragged());

        for placed in &all {
            let corners = placed.corners(view);
            if Some(placed.entry) == self.selected {
                let stalk = placed.stalk(view);
                view.painter.add(Shape::closed_line(corners.into(), Stroke::new(1.0, LAMP)));
                view.painter.line_segment(stalk, (1.0, LAMP));
                corners.into_iter().for_each(|corner| view.handle(corner, 4.0, LAMP));
                view.handle(stalk[1], 5.5, LAMP);
            } else if hovered.is_some_and(|(_, under)| under.entry == placed.entry) {
                view.painter.add(Shape::closed_line(corners.into(), Stroke::new(1.0, DIM)));
            }
        }
        if let Some((grip, _)) = hovered {
            response.ctx.set_cursor_icon(if matches!(grip, Grip::Body) { CursorIcon::Move } else { CursorIcon::Grab });
        }

        let by_pointer = hovered.map(|(_, placed)| placed).filter(|_| response.secondary_clicked());
        let by_key = selected.filter(|_| view.pressed(Key::Delete) || view.pressed(Key::Backspace));
        if let Some(removed) = by_pointer.or(by_key) {
            *self = Self::default();
            return vec![Edit::Remove(LIST.name, removed.entry)];
        }
        match (&self.drag, view.pointer(), selected.zip(view.stride())) {
            (Some((grip, placed, from)), Some(pointer), _) if response.drag_delta() != egui::Vec2::ZERO => {
                placed.dragged(*grip, *from, view.to_world(pointer), width)
            }
            (None, _, Some((placed, stride))) => placed.moved(stride, width),
            _ => Vec::new(),
        }
    }
}
