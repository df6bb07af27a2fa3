//! Renewing a picture in upright slices, so that each frame has the same small share of the work.

use std::ops::Range;

use crate::geometry::Viewport;

pub const SLICES: u32 = 60;
/// A region has this many rows to spare at each end.
const SPARE_ROWS: f32 = 4.0;
/// A filter reads this many columns past a region.
const FILTER_REACH: u32 = 2;
/// A software renderer shades this many columns at once, wanted or not.
const BLOCK_WIDTH: u32 = 4;

/// Goes across the slices again and again.
pub struct Sweep {
    slices_per_tick: f32,
    /// How many slices are due, from `next` on.
    due: f32,
    next: u32,
    laps: u32,
}

impl Sweep {
    /// Once in so many ticks, or never.
    pub fn new(ticks: Option<f32>) -> Self {
        Self { slices_per_tick: ticks.map_or(0.0, |ticks| SLICES as f32 / ticks), due: 0.0, next: 0, laps: 0 }
    }

    pub fn age_by(&mut self, ticks: f32) {
        self.due = (self.due + ticks * self.slices_per_tick).min(SLICES as f32);
    }

    /// How many times it has been right across. It wraps.
    pub fn laps(&self) -> u32 {
        self.laps
    }

    pub fn take(&mut self) -> Range<u32> {
        let slices = self.next..SLICES.min(self.next + self.due as u32);
        self.next = slices.end % SLICES;
        self.laps = self.laps.wrapping_add(slices.end / SLICES);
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

impl Region {
    /// Keeps what a pass draws next within it.
    pub fn confine(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.left, self.top, self.width, self.height);
    }
}

impl Patch {
    /// Its pixels in a picture of this size. None if it has none.
    pub fn within(&self, size: Viewport) -> Option<Region> {
        self.between_edges(size, |slice| slice * size.width / SLICES)
    }

    /// The same, shifted ahead so that a sweep has renewed all that a filter reads, and renews nothing twice.
    pub fn ahead_within(&self, size: Viewport) -> Option<Region> {
        self.between_edges(size, |slice| match slice {
            0 => 0,
            _ => (slice * size.width / SLICES + FILTER_REACH).next_multiple_of(BLOCK_WIDTH).min(size.width),
        })
    }

    /// `edge` gives the column at which a slice begins.
    fn between_edges(&self, Viewport { height, .. }: Viewport, edge: impl Fn(u32) -> u32) -> Option<Region> {
        let (left, right) = (edge(self.slices.start), edge(self.slices.end));
        let row = |y: f32, slack: f32| (((1.0 - y) * height as f32 + slack) as u32).min(height);
        let (top, bottom) = (row(self.heights.end, -SPARE_ROWS), row(self.heights.start, SPARE_ROWS));
        (right > left && bottom > top).then(|| Region { left, top, width: right - left, height: bottom - top })
    }
}

/// A range of heights in each slice.
#[derive(Clone)]
pub struct Area([Range<f32>; SLICES as usize]);

impl Area {
    pub const EMPTY: Self = Self([const { 1.0..0.0 }; SLICES as usize]);

    pub fn from_fn(heights_in: impl Fn(u32) -> Range<f32>) -> Self {
        Self(std::array::from_fn(|slice| heights_in(slice as u32)))
    }

    pub fn heights_in(&self, slice: u32) -> Range<f32> {
        self.0[slice as usize].clone()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Range::is_empty)
    }

    /// Grows to take a patch in.
    pub fn add(&mut self, Patch { slices, heights }: &Patch) {
        for own in self.0[slices.start as usize..slices.end as usize].iter_mut().filter(|_| !heights.is_empty()) {
            *own = own.start.min(heights.start)..own.end.max(heights.end);
        }
    }

    /// The part that also lies between the heights that `limits` gives for each slice.
    pub fn between(&self, limits: impl Fn(u32) -> Range<f32>) -> Self {
        Self::from_fn(|slice| {
            let (own, limits) = (self.heights_in(slice), limits(slice));
            own.start.max(limits.start)..own.end.min(limits.end)
        })
    }

    /// They do not overlap.
    pub fn regions(&self, size: Viewport) -> Vec<Region> {
        let mut end = 0;
        let patch = |alike: &[Range<f32>]| {
            end += alike.len() as u32;
            Patch { slices: end - alike.len() as u32..end, heights: alike[0].clone() }
        };
        let patches = self.0.chunk_by(PartialEq::eq).map(patch).filter(|patch| !patch.heights.is_empty());
        patches.filter_map(|patch| patch.within(size)).collect()
    }
}

/// The shares of a picture's width that some slices span.
pub fn shares_of(slices: &Range<u32>) -> Range<f32> {
    slices.start as f32 / SLICES as f32..slices.end as f32 / SLICES as f32
}
