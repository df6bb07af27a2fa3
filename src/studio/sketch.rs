//! The outline being drawn, and its history.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use crate::config::value::Value;
use crate::geometry::polygon::{self, OutlineFault, Triangle};
use crate::import::Shape;

/// Points are in whole pixels of a screen this high, with y down, as a shape file holds them.
pub const PIXELS_HIGH: f64 = 1080.0;

pub fn to_pixels(world: Vec2) -> DVec2 {
    (DVec2::new(world.x.into(), 1.0 - f64::from(world.y)) * PIXELS_HIGH).round()
}

pub fn to_world(pixels: DVec2) -> Vec2 {
    (DVec2::new(pixels.x, PIXELS_HIGH - pixels.y) / PIXELS_HIGH).as_vec2()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
}

impl Outline {
    /// A closed one, in a world this wide. If it is tiny or does not fit, it is scaled and put in the middle.
    pub fn on_screen(points: &[DVec2], width: f32) -> Self {
        const SMALLEST: f64 = 100.0;
        const FILLED_SHARE: f64 = 0.6;
        let (screen, (low, high)) =
            (DVec2::new(width.into(), 1.0) * PIXELS_HIGH, polygon::bounds(points.iter().copied()));
        let suits = low.min_element() >= 0.0 && high.cmple(screen).all() && (high - low).max_element() >= SMALLEST;
        let scale = FILLED_SHARE * (screen / (high - low).max(DVec2::splat(f64::EPSILON))).min_element();
        let placed =
            |&point: &DVec2| if suits { point } else { ((point - low.midpoint(high)) * scale + screen / 2.0).round() };
        Self { points: points.iter().map(placed).collect(), is_closed: points.len() >= 3 }
    }

    /// As if it were closed.
    pub fn triangles(&self) -> Result<Vec<Triangle>, OutlineFault> {
        polygon::triangulate(&self.points, &[])
    }

    /// None while it is open or faulty.
    pub fn shape(&self) -> Option<Arc<Shape>> {
        Shape::new(&self.triangles().ok().filter(|_| self.is_closed)?).map(Arc::new)
    }

    /// The `[[scenery]]` keys that leave its shape where it was drawn, in a world this wide.
    pub fn placing(&self, width: f32) -> [(&'static str, Value); 2] {
        let (low, high) = polygon::bounds(self.points.iter().copied());
        let centre = to_world(low.midpoint(high)) / Vec2::new(width, 1.0);
        let height = ((high.y - low.y) / PIXELS_HIGH) as f32;
        [("position", Value::Numbers(centre.to_array().map(tidy))), ("height", Value::Number(tidy(height).max(0.001)))]
    }

    pub fn point_near(&self, place: DVec2, reach: f64) -> Option<usize> {
        let distances = self.points.iter().map(|point| point.distance(place)).enumerate();
        distances.filter(|(_, distance)| *distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// An open outline grows at its end, and a closed one in its nearest side.
    pub fn add(&mut self, place: DVec2) {
        let distances = polygon::edges(&self.points).map(|side| distance_to(side, place)).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| self.is_closed);
        self.points.insert(nearest.map_or(self.points.len(), |(side, _)| side + 1), place);
    }

    pub fn remove(&mut self, index: usize) {
        self.points.remove(index);
        self.is_closed &= self.points.len() >= 3;
    }

    pub fn close(&mut self) {
        self.is_closed = self.points.len() >= 3;
    }

    /// What is wrong with it. An open one is not blamed for the side that would close it.
    pub fn fault(&self) -> Option<OutlineFault> {
        let closing = [*self.points.last()?, self.points[0]];
        self.triangles().err().filter(|fault| {
            self.is_closed || matches!(fault, OutlineFault::Crosses(at) if distance_to(closing, *at) > 1e-6)
        })
    }
}

fn distance_to([from, to]: [DVec2; 2], place: DVec2) -> f64 {
    let along = (place - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, along.clamp(0.0, 1.0)).distance(place)
}

/// Four decimals are finer than a pixel, and short enough to read in the file.
pub fn tidy(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

#[derive(Default)]
pub struct Sketch {
    pub outline: Outline,
    earlier: Vec<Outline>,
}

impl Sketch {
    /// Makes a change that can be undone.
    pub fn change(&mut self, change: impl FnOnce(&mut Outline)) {
        let before = self.outline.clone();
        change(&mut self.outline);
        self.earlier.extend((before != self.outline).then_some(before));
    }

    /// Marks the start of a drag, which then changes the outline directly and is undone as a whole.
    pub fn remember(&mut self) {
        self.earlier.push(self.outline.clone());
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(outline) = self.earlier.pop() {
            self.outline = outline;
        }
    }
}
