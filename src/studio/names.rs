//! Logs where each piece of text is, for programs that work the studio by the names of its controls.

use egui::Rect;
use egui::epaint::{ClippedShape, Shape};

/// Each with its place, as far as it can be seen.
pub fn texts_in(shapes: &[ClippedShape]) -> impl Iterator<Item = (String, Rect)> {
    shapes.iter().filter_map(|clipped| {
        let Shape::Text(text) = &clipped.shape else { return None };
        let place = text.visual_bounding_rect();
        clipped.clip_rect.contains(place.center()).then(|| (text.galley.text().to_owned(), place))
    })
}

/// The line that was logged last.
#[derive(Default)]
pub struct Names(String);

impl Names {
    /// With `RUST_LOG=snowhill::studio=trace`, as one line of JSON whenever anything has moved.
    pub fn log(&mut self, shapes: &[ClippedShape], scene: Rect) {
        if log::log_enabled!(log::Level::Trace) {
            let all = texts_in(shapes).chain([("the scene".into(), scene)]);
            let entry =
                |(text, at): (String, Rect)| serde_json::json!([text, at.left(), at.top(), at.width(), at.height()]);
            let line = all.map(entry).collect::<serde_json::Value>().to_string();
            if std::mem::replace(&mut self.0, line) != self.0 {
                log::trace!("controls: {}", self.0);
            }
        }
    }
}
