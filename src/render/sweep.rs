//! Renewing a picture in upright slices, so that each frame has the same small share of the work.

use std::ops::Range;

use crate::geometry::Viewport;

pub const SLICES: u32 = 60;
/// A region has this many rows to spare at each end.
const SPARE_ROWS: f32 = 4.0;

/// Goes across the slices again and again.
pub struct Sweep {
    slices_per_tick: f32,
    /// How many slices are due, from `next` on.
    due: f32,
    next: u32,
}

impl Sweep {
    /// Once in so many ticks, or never.
    pub fn new(ticks: Option<f32>) -> Self {
        Self { slices_per_tick: ticks.map_or(0.0, |ticks| SLICES as f32 / ticks), due: 0.0, next: 0 }
    }

    pub fn age_by(&mut self, ticks: f32) {
        self.due = (self.due + ticks * self.slices_per_tick).min(SLICES as f32);
    }

    pub fn take(&mut self) -> Range<u32> {
        let slices = self.next..SLICES.min(self.next + self.due as u32);
        self.next = slices.end % SLICES;
        self.due -= slices.len() as f32;
        slices
    }
}

/// Some slices, between two heights.
pub struct Patch {
    pub slices: Range<u32>,
    pub heights: Range<f32>,
}

/// A box of pixels.
#[derive(Clone, Copy)]
pub struct Region {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Patch {
    /// Its pixels in a picture of this size. None if it has none.
    pub fn within(&self, size: Viewport) -> Option<Region> {
        self.grown_by(0, size)
    }

    /// The same, with the pixels beside it that a filter reads.
    pub fn with_border(&self, size: Viewport) -> Option<Region> {
        self.grown_by(2, size).filter(|_| !self.slices.is_empty())
    }

    fn grown_by(&self, columns: u32, Viewport { width, height }: Viewport) -> Option<Region> {
        let left = (self.slices.start * width / SLICES).saturating_sub(columns);
        let right = (self.slices.end * width / SLICES + columns).min(width);
        let row = |y: f32, slack: f32| (((1.0 - y) * height as f32 + slack) as u32).min(height);
        let (top, bottom) = (row(self.heights.end, -SPARE_ROWS), row(self.heights.start, SPARE_ROWS));
        (right > left && bottom > top).then(|| Region { left, top, width: right - left, height: bottom - top })
    }
}

/// The shares of a picture's width that some slices span.
pub fn shares_of(slices: &Range<u32>) -> Range<f32> {
    slices.start as f32 / SLICES as f32..slices.end as f32 / SLICES as f32
}
