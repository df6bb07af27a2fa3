//! The ground as the shaders see it: the top of each solid span is a ledge, joined to its neighbours.

mod capacity;
mod ledges;

use std::ops::Range;

pub use self::ledges::{Column, EXPOSED, FLAT, Ground, Ledge, NO_LEDGE, ON_HILL, SHELTERED, WATER};
use super::solids::{self, Solids, Top};
pub use super::solids::{CELL, FLOOR};
use crate::config::sections::Cover;

/// How many columns away a ledge's far neighbours are.
pub const STRIDE: usize = 12;

/// Tops of neighbouring columns that differ by more than this are a wall, not a slope.
const STEEPEST_STEP: f32 = 3.0 * CELL;
/// A column's skyline covers this many columns to each side.
pub const SKYLINE_REACH: usize = 10;

impl Ground {
    /// Without `cover` no snow builds up on it.
    pub fn new(solids: &Solids, cover: Option<&Cover>) -> Self {
        let mut ground = Self { columns: Vec::new(), ledges: Vec::new(), peak: FLOOR };
        for (column, (spans, &hill)) in solids.columns.iter().zip(&solids.hill).enumerate() {
            ground.columns.push(Column { first_ledge: ground.ledges.len() as u32, skyline: FLOOR, hill });
            ground.ledges.extend(spans.iter().map(|span| Ledge {
                x: solids::centre_of(column),
                top: span.top,
                slope: 0.0,
                capacity: 0.0,
                bottom: span.bottom,
                left: NO_LEDGE,
                right: NO_LEDGE,
                far_left: NO_LEDGE,
                far_right: NO_LEDGE,
                spill: NO_LEDGE,
                flags: if span.top == hill { ON_HILL } else { 0 },
                downhill: 0.0,
                looseness: 0.0,
            }));
        }
        ground.columns.push(Column { first_ledge: ground.ledges.len() as u32, skyline: FLOOR, hill: FLOOR });
        ground.join_neighbours();
        let max_depth = cover.map_or(0.0, |cover| cover.max_depth);
        let repose = cover.map_or(0.0, |cover| cover.repose.to_radians().tan());
        for run in ground.runs() {
            ground.shape_run(&run, max_depth, repose);
            ground.join_far_neighbours(run.iter().copied());
        }
        // The hill's two ends are joined too, so that drifting snow wraps as the flakes do and no side is blown bare.
        let count = ground.column_count();
        let seam: Vec<usize> =
            (count - STRIDE..count).chain(0..STRIDE).map(|column| ground.ledges_in(column).start).collect();
        if seam.iter().all(|&index| ground.ledges[index].flags & ON_HILL != 0) {
            ground.join_far_neighbours(seam.into_iter());
        }
        ground.fill_valleys(max_depth);
        ground.shape_hill();
        ground.mark_scenery(solids, max_depth);
        ground.raise_skylines();
        ground
    }

    /// Ground that is nothing but a floor below the screen.
    pub fn open(width: f32) -> Self {
        Self::new(&Solids::new(width, |_| FLOOR), None)
    }

    /// Makes water of all that is no higher than this.
    pub fn flood(&mut self, level: f32) {
        const ROUNDING: f32 = 1e-5;
        self.ledges.iter_mut().filter(|ledge| ledge.top <= level + ROUNDING).for_each(|ledge| ledge.flags |= WATER);
    }

    pub fn ledges_between(&self, left: f32, right: f32) -> Range<usize> {
        self.ledges_in(self.column_at(left)).start..self.ledges_in(self.column_at(right)).end
    }

    /// The mean height at which falling snow first meets something.
    pub fn mean_height(&self) -> f32 {
        (0..self.column_count()).map(|column| self.highest_in(column).top).sum::<f32>() / self.column_count() as f32
    }

    pub fn holds_snow(&self) -> bool {
        self.ledges.iter().any(|ledge| ledge.capacity > 0.0)
    }

    /// The ledge that stands where one of another ground stood. Hill that a wider screen adds mirrors the old hill's.
    pub fn counterpart(&self, ledge: &Ledge) -> u32 {
        let end = self.ledges[self.ledges.len() - 1].x;
        let is_hill = |ledge: &Ledge| ledge.flags & ON_HILL != 0;
        let column = self.column_at(if is_hill(ledge) { ledge.x.min(2.0 * end - ledge.x) } else { ledge.x });
        let same = |known: &Ledge| match is_hill(ledge) {
            true => is_hill(known),
            false => known.x == ledge.x && (known.top - ledge.top).abs() < CELL,
        };
        self.ledges_in(column).find(|&index| same(&self.ledges[index])).map_or(NO_LEDGE, |index| index as u32)
    }

    fn highest_in(&self, column: usize) -> &Ledge {
        &self.ledges[self.ledges_in(column).end - 1]
    }

    fn join_neighbours(&mut self) {
        for column in 1..self.column_count() {
            for left in self.ledges_in(column - 1) {
                let Ledge { top, flags, .. } = self.ledges[left];
                let continues = |ledge: &Ledge| {
                    ledge.left == NO_LEDGE
                        && ledge.flags == flags
                        && (flags == ON_HILL || (ledge.top - top).abs() <= STEEPEST_STEP)
                };
                if let Some(right) = self.ledges_in(column).find(|&right| continues(&self.ledges[right])) {
                    self.ledges[left].right = right as u32;
                    self.ledges[right].left = left as u32;
                }
            }
        }
    }

    fn join_far_neighbours(&mut self, surface: impl Iterator<Item = usize> + Clone) {
        for (left, right) in surface.clone().zip(surface.skip(STRIDE)) {
            self.ledges[left].far_right = right as u32;
            self.ledges[right].far_left = left as u32;
        }
    }

    /// Each unbroken surface, as its ledges from left to right.
    fn runs(&self) -> Vec<Vec<usize>> {
        let next = |&index: &usize| {
            Some(self.ledges[index].right).filter(|&right| right != NO_LEDGE).map(|right| right as usize)
        };
        let starts = (0..self.ledges.len()).filter(|&index| self.ledges[index].left == NO_LEDGE);
        starts.map(|start| std::iter::successors(Some(start), next).collect()).collect()
    }

    fn mark_scenery(&mut self, solids: &Solids, max_depth: f32) {
        for (column, spans) in solids.columns.iter().enumerate() {
            let all = self.ledges_in(column);
            for (index, span) in all.clone().zip(spans).filter(|(_, span)| span.kind != Top::Painted) {
                let flags = &mut self.ledges[index].flags;
                let is_exposed = span.kind == Top::Exposed && index + 1 < all.end;
                *flags = FLAT | if is_exposed { EXPOSED } else { *flags };
            }
        }
        self.plump_pillows(max_depth);
    }

    fn raise_skylines(&mut self) {
        let count = self.column_count();
        let highest: Vec<f32> =
            (0..count).map(|column| self.highest_in(column)).map(|ledge| ledge.top + ledge.capacity).collect();
        for column in 0..count {
            let around =
                (count + column - SKYLINE_REACH..=count + column + SKYLINE_REACH).map(|other| highest[other % count]);
            self.columns[column].skyline = around.fold(FLOOR, f32::max);
        }
        self.peak = highest.into_iter().fold(FLOOR, f32::max);
    }
}
