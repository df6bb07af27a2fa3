//! The ground as the shaders see it: the top of each solid span is a ledge, joined to its neighbours.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::solids::{self, Solids};
pub use super::solids::{CELL, FLOOR};
use crate::config::sections::Cover;
use crate::geometry::smoothstep;

/// In place of a ledge's index.
pub const NO_LEDGE: u32 = u32::MAX;
/// The ledge is the hill itself, not scenery.
pub const ON_HILL: u32 = 1;
/// The ledge lies well in under an overhang.
pub const SHELTERED: u32 = 2;
/// How many columns away a ledge's far neighbours are.
pub const STRIDE: usize = 12;

/// Tops of neighbouring columns that differ by more than this are a wall, not a slope.
const STEEPEST_STEP: f32 = 3.0 * CELL;
/// A column's skyline covers this many columns to each side.
pub const SKYLINE_REACH: usize = 10;
/// Shelter starts this many columns in under an overhang.
const EAVES: usize = 24;
/// The hill's snow dips towards scenery over this many times the square root of its greatest depth.
const SCOOP: f32 = 0.85;
/// Travelling snow slows to a stop over this distance.
const SLOWING: f32 = 0.2;
/// An overhang lower than this counts as standing on the hill.
const LOW_OVERHANG: f32 = 0.07;
/// Scenery holds this share of the hill's greatest depth.
const SCENERY_CAPACITY: f32 = 0.45;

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
    /// Which way and how strongly the hill leans, from -1, down to the left, to 1.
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
        ground.shape_hill();
        ground.raise_skylines();
        ground
    }

    /// Ground that is nothing but a floor below the screen.
    pub fn open(width: f32) -> Self {
        Self::new(&Solids::new(width, |_| FLOOR), None)
    }

    pub fn column_count(&self) -> usize {
        self.columns.len() - 1
    }

    pub fn ledges_in(&self, column: usize) -> Range<usize> {
        self.columns[column].first_ledge as usize..self.columns[column + 1].first_ledge as usize
    }

    pub fn ledges_between(&self, left: f32, right: f32) -> Range<usize> {
        self.ledges_in(self.column_at(left)).start..self.ledges_in(self.column_at(right)).end
    }

    fn column_at(&self, x: f32) -> usize {
        (((x + super::MARGIN) / CELL) as usize).min(self.column_count() - 1)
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

    /// Gives a surface its slopes, its shelter and the depth of snow that it can hold.
    fn shape_run(&mut self, run: &[usize], max_depth: f32, repose: f32) {
        let near = |place: usize, reach: usize| &run[place.saturating_sub(reach)..run.len().min(place + reach + 1)];
        let drops = [self.drop_beside(run[0], -CELL), self.drop_beside(run[run.len() - 1], CELL)];
        // The lowest span of the next column starts below everything, so a drop there means open sky here.
        let headroom = |ledges: &[Ledge], index: usize| {
            ledges.get(index + 1).map(|above| above.bottom - ledges[index].top).filter(|&room| room > 0.0)
        };
        for (place, &index) in run.iter().enumerate() {
            let Ledge { top, flags, .. } = self.ledges[index];
            let on_hill = flags & ON_HILL != 0;
            let around = near(place, if on_hill { 1 } else { 12 });
            let (first, last) = (self.ledges[around[0]], self.ledges[around[around.len() - 1]]);
            let slope = (last.top - first.top) / (last.x - first.x).max(CELL);

            // Snow ends in a rounded shoulder at an edge, and banks up a little against a wall.
            let shoulder = |columns: usize, drop: Option<u32>, depth: f32| {
                let distance = (columns as f32 + 0.5) * CELL + if drop.is_some() { 0.0 } else { depth * 0.1 };
                let rise = (distance / (1.6 * depth)).min(1.0);
                depth * (rise * (2.0 - rise)).sqrt()
            };
            let capacity = if max_depth == 0.0 || top <= FLOOR {
                0.0
            } else if on_hill {
                max_depth
            } else {
                let depth = (max_depth * SCENERY_CAPACITY).min(run.len() as f32 * CELL * 0.22);
                let grip = ((repose - slope.abs()) / (0.25 * repose)).clamp(0.0, 1.0);
                grip * shoulder(place, drops[0], depth).min(shoulder(run.len() - 1 - place, drops[1], depth))
            };
            let room = headroom(&self.ledges, index);
            let sheltered =
                room.is_some() && near(place, EAVES).iter().all(|&other| headroom(&self.ledges, other).is_some());
            let leans_right = if slope.abs() > 0.1 { slope < 0.0 } else { place * 2 >= run.len() };

            let ledge = &mut self.ledges[index];
            ledge.slope = slope;
            ledge.capacity = capacity.min(room.map_or(f32::MAX, |room| room - CELL));
            ledge.flags |= if sheltered { SHELTERED } else { 0 };
            ledge.spill = drops[usize::from(leans_right)].filter(|_| !on_hill).unwrap_or(NO_LEDGE);
        }
    }

    /// The ledge that catches what falls off the end of a surface. None where a wall rises there instead.
    fn drop_beside(&self, end: usize, offset: f32) -> Option<u32> {
        let Ledge { x, top, .. } = self.ledges[end];
        let below = self.ledges_in(self.column_at(x + offset)).rfind(|&index| self.ledges[index].bottom <= top)?;
        (self.ledges[below].top < top).then_some(below as u32)
    }

    /// Makes the hill's snow dip towards whatever stands on it, as wind and boughs do. That keeps a wall from meeting
    /// it as a step, and scenery from being buried. Snow also stops travelling well before anything that would dam it.
    fn shape_hill(&mut self) {
        let to_scenery = self.distances_to(|ledges| match ledges {
            [lowest, above, ..] if above.bottom - lowest.top < LOW_OVERHANG => true,
            _ => ledges[0].flags & ON_HILL == 0,
        });
        let to_dam = self.distances_to(|ledges| ledges[0].flags != ON_HILL);
        let count = self.column_count();
        for column in 0..count {
            let ledge = &mut self.ledges[self.columns[column].first_ledge as usize];
            if ledge.flags & ON_HILL != 0 {
                let to_end = column.min(count - 1 - column) as f32 * CELL;
                ledge.capacity *=
                    0.06 + 0.94 * smoothstep(to_scenery[column] / (SCOOP * ledge.capacity.sqrt()).max(CELL));
                ledge.downhill = (-ledge.slope / 0.3).clamp(-1.0, 1.0) * smoothstep(to_end / SLOWING);
                ledge.looseness = smoothstep(to_dam[column].min(to_scenery[column]) / SLOWING);
            }
        }
    }

    /// For each column, how far it is to the nearest whose ledges are `wanted`.
    fn distances_to(&self, wanted: impl Fn(&[Ledge]) -> bool) -> Vec<f32> {
        let columns = 0..self.column_count();
        let found: Vec<usize> =
            columns.clone().filter(|&column| wanted(&self.ledges[self.ledges_in(column)])).collect();
        let distance = |column: usize| {
            let next = found.partition_point(|&other| other < column);
            let nearest = found[next.saturating_sub(1)..].iter().take(2).map(|other| other.abs_diff(column)).min();
            nearest.map_or(f32::INFINITY, |columns| columns as f32 * CELL)
        };
        columns.map(distance).collect()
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
