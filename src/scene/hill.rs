//! The nearest hill: random knots, the spline over them, and the mesh under it.

use glam::{DVec2, Vec2};

use super::MARGIN;
use crate::config::value::Range;
use crate::geometry::spline;
use crate::random::{Seed, Stream};

/// The distance between the samples of the curve. Mesh, heightfield and collision all join these with straight lines.
const STEP: f64 = 1.0 / 256.0;
/// The curve starts at least this far left of the screen. It places every knot, so it can never change.
const LEAD: f64 = 0.125;

#[derive(PartialEq)]
pub struct Hill {
    knots: Vec<DVec2>,
    /// The curve every `STEP` from the left margin to past the right one.
    samples: Vec<DVec2>,
}

impl Hill {
    pub fn new(seed: &Seed, knot_spacing: Range, knot_height: Range, width: f32) -> Self {
        let end = f64::from(width + MARGIN) + 2.0 * STEP;
        let knots = draw_knots(seed.stream("ridge", 0), knot_spacing, knot_height, end);
        let places = (0..).map(|step| f64::from(step) * STEP - f64::from(MARGIN)).take_while(|&x| x < end);
        let samples = places.map(|x| DVec2::new(x, spline::height_at(&knots, x))).collect();
        Self { knots, samples }
    }

    pub fn knots(&self) -> &[DVec2] {
        &self.knots
    }

    pub fn height_at(&self, x: f32) -> f32 {
        let place = (f64::from(x + MARGIN) / STEP).max(0.0);
        let index = (place as usize).min(self.samples.len() - 2);
        self.samples[index].lerp(self.samples[index + 1], (place - index as f64).min(1.0)).y as f32
    }

    pub fn slope_at(&self, x: f32) -> f32 {
        let reach = STEP as f32;
        (self.height_at(x + reach) - self.height_at(x - reach)) / (2.0 * reach)
    }

    /// The slope of the line that best fits a wide stretch.
    pub fn broad_slope_at(&self, x: f32) -> f32 {
        const REACH: f32 = 0.05;
        let offsets = || (-12..=12).map(|step| step as f32 * REACH / 12.0);
        offsets().map(|offset| self.height_at(x + offset) * offset).sum::<f32>()
            / offsets().map(|offset| offset * offset).sum::<f32>()
    }

    /// The lowest and the highest ground between two places.
    pub fn heights_between(&self, left: f32, right: f32) -> Vec2 {
        let inside =
            self.samples.iter().map(|sample| sample.as_vec2()).filter(|sample| (left..right).contains(&sample.x));
        let heights = inside.map(|sample| sample.y).chain([self.height_at(left), self.height_at(right)]);
        heights.fold(Vec2::new(f32::MAX, f32::MIN), |range, y| Vec2::new(range.x.min(y), range.y.max(y)))
    }

    /// The curve from the left edge of the screen to the right.
    pub fn curve(&self, width: f64) -> Vec<DVec2> {
        let last = spline::height_at(&self.knots, width);
        let on_screen = self.samples.iter().copied().filter(|sample| sample.x >= 0.0 && sample.x < width - 1e-6);
        on_screen.chain([DVec2::new(width, last)]).collect()
    }

    /// Anticlockwise triangles that fill the screen between the curve and the bottom edge.
    pub fn triangles(&self, width: f64) -> Vec<[DVec2; 3]> {
        let foot = |top: DVec2| top.with_y(0.0);
        let pair = |&[left, right]: &[DVec2; 2]| [[foot(left), foot(right), right], [foot(left), right, left]];
        self.curve(width).array_windows().flat_map(pair).collect()
    }
}

/// Draws knots from left to right until the curve over them passes `end`, so a wider screen only adds more.
fn draw_knots(mut random: Stream, spacing: Range, height: Range, end: f64) -> Vec<DVec2> {
    let mut knots: Vec<DVec2> = Vec::new();
    let mut x = -LEAD - 1.25 * spacing.high;
    while knots.last_chunk().is_none_or(|segment| spline::point(segment, 1.0).x < end) {
        knots.push(DVec2::new(x, height.at(random.unit())));
        x += spacing.at(random.unit());
    }
    knots
}
