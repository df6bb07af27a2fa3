//! The ground's columns and ledges, laid out as the shaders read them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::scene::solids::{CELL, MARGIN};

/// In place of a ledge's index.
pub const NO_LEDGE: u32 = u32::MAX;
/// The ledge is the hill itself, not scenery.
pub const ON_HILL: u32 = 1;
/// The ledge lies well in under an overhang.
pub const SHELTERED: u32 = 2;
/// The ledge gets its snow whatever lies over it.
pub const EXPOSED: u32 = 4;
/// The ledge is open water, in which a flake melts at once.
pub const WATER: u32 = 8;
/// The ledge is on flat scenery or a photo, where no snow is painted.
pub const FLAT: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Ledge {
    pub x: f32,
    pub top: f32,
    pub slope: f32,
    /// The greatest depth of snow that it holds.
    pub capacity: f32,
    pub bottom: f32,
    pub left: u32,
    pub right: u32,
    pub far_left: u32,
    pub far_right: u32,
    /// The ledge that catches what slides off.
    pub spill: u32,
    pub flags: u32,
    /// Which way and how strongly the hill leans, or a full pillow of snow, from -1, down to the left, to 1.
    pub downhill: f32,
    /// How freely snow travels along the hill here, 0 to 1.
    pub looseness: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Column {
    pub first_ledge: u32,
    /// Nothing in or near this column is higher, however deep the snow.
    pub skyline: f32,
    /// The bare hill's height.
    pub hill: f32,
}

pub struct Ground {
    /// One more than there are columns, so that each one's ledges end where the next one's start.
    pub columns: Vec<Column>,
    /// By column, then from the lowest up.
    pub ledges: Vec<Ledge>,
    /// The highest skyline.
    pub peak: f32,
}

impl Ground {
    pub fn column_count(&self) -> usize {
        self.columns.len() - 1
    }

    pub(super) fn column_at(&self, x: f32) -> usize {
        (((x + MARGIN) / CELL) as usize).min(self.column_count() - 1)
    }

    pub fn ledges_in(&self, column: usize) -> Range<usize> {
        self.columns[column].first_ledge as usize..self.columns[column + 1].first_ledge as usize
    }
}
