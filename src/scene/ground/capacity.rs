//! How deep the snow may lie on each ledge, which gives the cover its shape.

use super::{CELL, FLAT, FLOOR, Ground, Ledge, NO_LEDGE, ON_HILL, SHELTERED};
use crate::geometry::{ramp, smoothstep};
use crate::scene::noise::Noise;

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
/// A cap is no deeper than this share of its width.
const NARROW_CAPACITY: f32 = 0.3;
/// A cap rounds off at an edge over this many times its depth.
const SHOULDER: f32 = 1.6;
/// Snow starts to lose its grip at this share of the angle of repose's slope, and has none at that.
const GRIP: [f32; 2] = [0.45, 1.25];
/// A slope on scenery is measured over this many columns each way, and a cap is smoothed over that many.
const SLOPE_REACH: usize = 12;
const SMOOTHING_REACH: usize = 8;
/// A valley holds this share of the hill's greatest depth, under a surface that rises to its sides at this slope.
const VALLEY_CAPACITY: f32 = 1.1;
const VALLEY_SLOPE: f32 = 0.2;

/// The part of a run within `reach` of a place in it.
fn near(run: &[usize], place: usize, reach: usize) -> &[usize] {
    &run[place.saturating_sub(reach)..run.len().min(place + reach + 1)]
}

impl Ground {
    /// Gives a surface its slopes, its shelter and the depth of snow that it can hold.
    pub(super) fn shape_run(&mut self, run: &[usize], max_depth: f32, repose: f32) {
        let drops = [self.drop_beside(run[0], -CELL), self.drop_beside(run[run.len() - 1], CELL)];
        let on_hill = self.ledges[run[0]].flags & ON_HILL != 0;
        let cap_depth = (max_depth * SCENERY_CAPACITY).min(run.len() as f32 * CELL * NARROW_CAPACITY);
        // Snow ends in a rounded shoulder at an edge, and lies at its full depth against a wall.
        let shoulder = |columns: usize, drop: Option<u32>| {
            let rise = drop.map_or(1.0, |_| ((columns as f32 + 0.5) * CELL / (SHOULDER * cap_depth)).min(1.0));
            (rise * (2.0 - rise)).sqrt()
        };
        for (place, &index) in run.iter().enumerate() {
            let around = near(run, place, if on_hill { 1 } else { SLOPE_REACH });
            let (first, last) = (self.ledges[around[0]], self.ledges[around[around.len() - 1]]);
            let slope = (last.top - first.top) / (last.x - first.x).max(CELL);
            let is_sheltered = near(run, place, EAVES).iter().all(|&other| self.headroom(other).is_some());
            let leans_right = if slope.abs() > 0.1 { slope < 0.0 } else { place * 2 >= run.len() };

            let ledge = &mut self.ledges[index];
            ledge.slope = slope;
            ledge.flags |= if is_sheltered { SHELTERED } else { 0 };
            ledge.spill = drops[usize::from(leans_right)].filter(|_| !on_hill).unwrap_or(NO_LEDGE);
            if max_depth > 0.0 && ledge.top > FLOOR {
                let grip = ramp(GRIP[1] * repose, GRIP[0] * repose, slope.abs());
                let rounding = shoulder(place, drops[0]).min(shoulder(run.len() - 1 - place, drops[1]));
                ledge.capacity = if on_hill { max_depth } else { cap_depth * grip * rounding };
            }
        }
        if !on_hill {
            self.smooth_cap(run);
        }
        run.iter().for_each(|&index| self.keep_under_overhang(index));
    }

    /// Evens out the top of a cap, where the steps of a picture's outline would show through.
    fn smooth_cap(&mut self, run: &[usize]) {
        let smoothed = |place: usize| {
            let around = near(run, place, SMOOTHING_REACH.min(place).min(run.len() - 1 - place));
            let tops = around.iter().map(|&other| self.ledges[other].top + self.ledges[other].capacity);
            let Ledge { top, capacity, .. } = self.ledges[run[place]];
            (tops.sum::<f32>() / around.len() as f32 - top).clamp(0.0, 2.0 * capacity)
        };
        let capacities: Vec<f32> = (0..run.len()).map(smoothed).collect();
        for (&index, capacity) in run.iter().zip(capacities) {
            self.ledges[index].capacity = capacity;
        }
    }

    /// Gives the snow on flat scenery the swells of a real pillow, and notes which way its surface falls.
    pub(super) fn plump_pillows(&mut self, max_depth: f32) {
        /// The length of a swell against the hill's greatest depth, and its height against the pillow's.
        const SWELL: (f32, f32) = (1.3, 0.3);
        let runs = self.runs().into_iter().filter(|run| self.ledges[run[0]].flags & FLAT != 0).collect::<Vec<_>>();
        for run in runs.iter().filter(|_| max_depth > 0.0) {
            for &index in run {
                let ledge = &mut self.ledges[index];
                ledge.capacity *= 1.0
                    + SWELL.1 * Noise::FIXED.layered(glam::Vec2::new(ledge.x, ledge.top) / (SWELL.0 * max_depth), 2);
                self.keep_under_overhang(index);
            }
            for (place, &index) in run.iter().enumerate() {
                let around = near(run, place, 3);
                let [first, last] = [around[0], around[around.len() - 1]].map(|end| self.ledges[end]);
                let fall = (first.top + first.capacity - last.top - last.capacity) / (last.x - first.x).max(CELL);
                self.ledges[index].downhill = fall / fall.hypot(1.0);
            }
        }
    }

    /// Lets snow gather in the valleys of scenery, whose sides may be too steep to hold any.
    pub(super) fn fill_valleys(&mut self, max_depth: f32) {
        for outline in self.upper_outlines() {
            let tops: Vec<f32> = outline.iter().map(|&index| self.ledges[index].top).collect();
            // From each side: the highest rim so far, and how high the lowest ground so far lets the snow be.
            let sweep = |state: &mut [f32; 2], &top: &f32| {
                *state = [state[0].max(top), (state[1] + VALLEY_SLOPE * CELL).min(top + VALLEY_CAPACITY * max_depth)];
                Some(state[0].min(state[1]))
            };
            let from_left = tops.iter().scan([f32::MIN, f32::MAX], sweep);
            let from_right: Vec<f32> = tops.iter().rev().scan([f32::MIN, f32::MAX], sweep).collect();
            let levels = from_left.zip(from_right.into_iter().rev()).map(|(left, right)| left.min(right));

            let mut last_filled = None;
            for (&index, level) in outline.iter().zip(levels) {
                let ledge = &mut self.ledges[index];
                let is_filled = max_depth > 0.0 && level - ledge.top > CELL;
                if is_filled {
                    ledge.capacity = ledge.capacity.max(level - ledge.top);
                    ledge.slope = 0.0;
                    self.keep_under_overhang(index);
                }
                // The snow in a valley is one surface, however steep the ground under it.
                if let Some(left) = last_filled.filter(|_| is_filled) {
                    self.join_if_loose(left, index);
                }
                last_filled = is_filled.then_some(index);
            }
        }
    }

    /// The upper outline of each solid but the hill, walls and all, as its ledges from left to right.
    fn upper_outlines(&self) -> Vec<Vec<usize>> {
        let overlap = |a: &Ledge, b: &Ledge| a.bottom <= b.top && b.bottom <= a.top;
        let mut outlines: Vec<Vec<usize>> = Vec::new();
        // Those that reach the last column.
        let mut open: Vec<usize> = Vec::new();
        for column in 0..self.column_count() {
            let mut unclaimed = std::mem::take(&mut open);
            for index in self.ledges_in(column).rev().filter(|&index| self.ledges[index].flags & ON_HILL == 0) {
                let end_of = |outline: usize| &self.ledges[outlines[outline][outlines[outline].len() - 1]];
                let joined = unclaimed.iter().position(|&outline| overlap(end_of(outline), &self.ledges[index]));
                let outline = joined.map_or(outlines.len(), |position| unclaimed.remove(position));
                outlines.resize_with(outlines.len().max(outline + 1), Vec::new);
                outlines[outline].push(index);
                open.push(outline);
            }
        }
        outlines
    }

    fn join_if_loose(&mut self, left: usize, right: usize) {
        if self.ledges[left].right == NO_LEDGE && self.ledges[right].left == NO_LEDGE {
            self.ledges[left].right = right as u32;
            self.ledges[right].left = left as u32;
        }
    }

    /// The room between a ledge and what hangs over it. None under the open sky.
    fn headroom(&self, index: usize) -> Option<f32> {
        // The lowest span of the next column starts below everything.
        self.ledges.get(index + 1).map(|above| above.bottom - self.ledges[index].top).filter(|&room| room > 0.0)
    }

    fn keep_under_overhang(&mut self, index: usize) {
        let room = self.headroom(index).map_or(f32::MAX, |room| room - CELL);
        self.ledges[index].capacity = self.ledges[index].capacity.min(room);
    }

    /// The ledge that catches what falls off the end of a surface. None where a wall rises there instead.
    fn drop_beside(&self, end: usize, offset: f32) -> Option<u32> {
        let Ledge { x, top, .. } = self.ledges[end];
        let below = self.ledges_in(self.column_at(x + offset)).rfind(|&index| self.ledges[index].bottom <= top)?;
        (self.ledges[below].top < top).then_some(below as u32)
    }

    /// Makes the hill's snow dip towards whatever stands on it, as wind and boughs do. That keeps a wall from meeting
    /// it as a step, and scenery from being buried. Snow also stops travelling well before anything that would dam it.
    pub(super) fn shape_hill(&mut self) {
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
}
