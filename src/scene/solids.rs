//! What is solid in one plane, as a short list of spans for each column of a fixed grid.

use glam::{Affine2, Vec2};

use crate::geometry::polygon;
use crate::import::picture::{Picture, alpha_at};

/// The world runs on for this far past each side of the screen, so that flakes wrap out of sight.
pub const MARGIN: f32 = 1.0 / 16.0;
/// The width of a column, in world units, whatever the resolution.
pub const CELL: f32 = 1.0 / 2048.0;
/// The top of the ground where there is none: out of sight below the screen.
pub const FLOOR: f32 = -0.07;
/// Solids end here, below the height at which flakes start.
const CEILING: f32 = 1.03;
/// The bottom of every column's lowest span.
const BEDROCK: f32 = -4.0;
/// Spans closer than this become one.
const NARROWEST_GAP: f32 = 2.0 * CELL;
/// A noisy picture could give a column hundreds of spans. Past this many the closest are joined.
const MOST_SPANS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub bottom: f32,
    pub top: f32,
    pub kind: Top,
}

/// What the top of a span is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Top {
    /// Part of the painting.
    Painted,
    /// The user's flat scenery.
    Flat,
    /// The same, where no overhang shelters: a photo's marks, which are not really under one another, and words, whose
    /// lower lines would stay bare.
    Exposed,
}

#[derive(Clone)]
pub struct Solids {
    /// The spans of each column, from the lowest up.
    pub columns: Vec<Vec<Span>>,
    /// The height of the bare hill in each column.
    pub hill: Vec<f32>,
}

impl Solids {
    /// Bare ground, of the height that `ground` gives for each x.
    pub fn new(width: f32, ground: impl Fn(f32) -> f32) -> Self {
        let count = ((width + 2.0 * MARGIN) / CELL).ceil() as usize;
        let hill: Vec<f32> = (0..count).map(centre_of).map(ground).collect();
        Self {
            columns: hill.iter().map(|&top| vec![Span { bottom: BEDROCK, top, kind: Top::Painted }]).collect(),
            hill,
        }
    }

    pub fn add_polygon(&mut self, ring: &[Vec2], kind: Top) {
        let mut crossings: Vec<(usize, f32)> = Vec::new();
        for [from, to] in polygon::edges(ring) {
            let height_at =
                |column| from.y + (to.y - from.y) * ((centre_of(column) - from.x) / (to.x - from.x)).clamp(0.0, 1.0);
            let columns = self.columns_between(from.x.min(to.x), from.x.max(to.x));
            crossings.extend(columns.map(|column| (column, height_at(column))));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(column, bottom), (_, top)] in crossings.as_chunks().0 {
            self.add(column, Span { bottom, top, kind });
        }
    }

    /// Adds the pixels that are more opaque than not. `placement` takes the picture's unit square to the world.
    pub fn add_picture(&mut self, picture: &Picture, placement: Affine2, kind: Top) {
        let longest_side = placement.x_axis.length().max(placement.y_axis.length());
        let level = &picture.levels_within((2.0 * longest_side / CELL) as u32)[0];
        let to_picture = placement.inverse();
        // Only the box around the turned picture is worth looking at.
        let (low, high) = box_around(placement);
        let rows = (low.y.max(FLOOR) / CELL).floor() as i32..=(high.y.min(CEILING) / CELL).ceil() as i32;
        for column in self.columns_between(low.x, high.x) {
            let mut run_start = None;
            for row in rows.clone() {
                let y = row as f32 * CELL;
                let centre = to_picture.transform_point2(Vec2::new(centre_of(column), y + CELL / 2.0));
                if row < *rows.end() && alpha_at(level, centre) >= 0.5 {
                    run_start.get_or_insert(y);
                } else if let Some(bottom) = run_start.take() {
                    self.add(column, Span { bottom, top: y, kind });
                }
            }
        }
    }

    /// The columns whose centres lie from `left` up to, but not at, `right`.
    fn columns_between(&self, left: f32, right: f32) -> std::ops::Range<usize> {
        let first_from = |x: f32| (((x + MARGIN) / CELL - 0.5).ceil() as usize).min(self.columns.len());
        first_from(left)..first_from(right)
    }

    fn add(&mut self, column: usize, span: Span) {
        let span = Span { bottom: span.bottom.max(BEDROCK), top: span.top.min(CEILING), ..span };
        if span.top < span.bottom {
            return;
        }
        let spans = &mut self.columns[column];
        let first = spans.partition_point(|below| below.top + NARROWEST_GAP < span.bottom);
        let end = spans.partition_point(|above| above.bottom - NARROWEST_GAP <= span.top);
        let union = |a: Span, b: &Span| Span { bottom: a.bottom.min(b.bottom), ..if a.top > b.top { a } else { *b } };
        let joined = spans[first..end].iter().fold(span, union);
        spans.splice(first..end, [joined]);
        if spans.len() > MOST_SPANS {
            let gap_below = |&upper: &usize| spans[upper].bottom - spans[upper - 1].top;
            let upper = (1..spans.len()).min_by(|a, b| gap_below(a).total_cmp(&gap_below(b))).unwrap_or(1);
            spans[upper - 1] = Span { bottom: spans[upper - 1].bottom, ..spans.remove(upper) };
        }
    }
}

pub fn centre_of(column: usize) -> f32 {
    (column as f32 + 0.5) * CELL - MARGIN
}

/// The lowest and the highest corner of the box around a placed unit square.
pub fn box_around(placement: Affine2) -> (Vec2, Vec2) {
    let reach = (placement.x_axis.abs() + placement.y_axis.abs()) / 2.0;
    let centre = placement.transform_point2(Vec2::splat(0.5));
    (centre - reach, centre + reach)
}
