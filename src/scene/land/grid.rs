//! Values on a grid, and the fan that lays one over the land.

use std::f32::consts::LN_2;
use std::ops::Range;

use glam::Vec2;

use super::lens::{FOCAL_LENGTH, Lens, NEAREST};

/// Rows are spaced in proportion to their distance up to here, and evenly beyond, where the mountains need them.
pub const EVEN_FROM: f32 = 2000.0;
/// From the nearest ground to the crest, which is twice as far, at a detail of 1.
const ROWS_TO_CREST: f32 = 231.0;
const COLUMNS_PER_UNIT: f32 = 920.0;
/// The fan passes each side of the screen by this many world units, for shadows that fall into the picture.
const OVERHANG: f32 = 0.15;

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub values: Vec<f32>,
}

impl Grid {
    /// `value` is given each cell's column and row.
    pub fn from_fn(columns: usize, rows: usize, mut value: impl FnMut(Vec2) -> f32) -> Self {
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value(Vec2::new(column as f32, row as f32))));
        }
        Self { columns, rows, values }
    }

    /// Between cells it is interpolated, and past the edges it stays level.
    pub fn at(&self, cell: Vec2) -> f32 {
        let column = (cell.x as usize).min(self.columns - 2);
        let row = (cell.y as usize).min(self.rows - 2);
        let share = (cell - Vec2::new(column as f32, row as f32)).clamp(Vec2::ZERO, Vec2::ONE);
        let along = |first: usize| self.values[first] + (self.values[first + 1] - self.values[first]) * share.x;
        let (near, far) = (along(row * self.columns + column), along((row + 1) * self.columns + column));
        near + (far - near) * share.y
    }
}

/// A grid that spreads out from the eye, so that its detail follows the pixels. A column is a line of sight.
#[derive(Clone, Copy)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Fan {
    pub columns: usize,
    pub rows: usize,
    /// The x over z of its last column.
    pub spread: f32,
    /// The rows over which the distance grows e-fold.
    pub rows_per_fold: f32,
}

impl Fan {
    pub fn new(lens: &Lens, farthest: f32, detail: f32, most_columns: usize) -> Self {
        let width = lens.width + 2.0 * OVERHANG;
        let mut fan = Self {
            columns: ((width * COLUMNS_PER_UNIT * detail) as usize).min(most_columns),
            rows: 0,
            spread: width / 2.0 / FOCAL_LENGTH,
            // One row lies exactly on the crest.
            rows_per_fold: (ROWS_TO_CREST * detail).round() / LN_2,
        };
        fan.rows = fan.row_at(farthest) as usize;
        fan
    }

    pub fn row_at(&self, distance: f32) -> f32 {
        let beyond = (distance / EVEN_FROM - 1.0).max(0.0);
        self.rows_per_fold * ((distance.clamp(NEAREST, EVEN_FROM) / NEAREST).ln() + beyond)
    }

    pub fn distance_at(&self, row: f32) -> f32 {
        let (folds, last_fold) = (row / self.rows_per_fold, (EVEN_FROM / NEAREST).ln());
        if folds < last_fold { NEAREST * folds.exp() } else { EVEN_FROM * (1.0 + folds - last_fold) }
    }

    pub fn column_at(&self, spot: Vec2) -> f32 {
        (spot.x / spot.y / self.spread + 1.0) / 2.0 * (self.columns - 1) as f32
    }

    pub fn cell_at(&self, spot: Vec2) -> Vec2 {
        Vec2::new(self.column_at(spot), self.row_at(spot.y))
    }

    pub fn spot_at(&self, column: f32, distance: f32) -> Vec2 {
        Vec2::new((2.0 * column / (self.columns - 1) as f32 - 1.0) * self.spread * distance, distance)
    }

    /// A grid with a cell for every `stride` of the fan's each way. `value` is given the fan's cell and its spot.
    pub fn fill(&self, stride: usize, mut value: impl FnMut(Vec2, Vec2) -> f32) -> Grid {
        let (columns, rows) = (self.columns.div_ceil(stride), self.rows.div_ceil(stride));
        let distances: Vec<f32> = (0..rows).map(|row| self.distance_at((row * stride) as f32)).collect();
        Grid::from_fn(columns, rows, |cell| {
            let distance = distances[cell.y as usize];
            let cell = cell * stride as f32;
            value(cell, self.spot_at(cell.x, distance))
        })
    }

    /// Shows `visit` the index and the spot of each cell in the square that reaches `radius` from `centre`.
    pub fn around(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize, Vec2)) {
        let within = |from: f32, to: f32, count: usize| -> Range<usize> { from as usize..(to as usize + 2).min(count) };
        for row in within(self.row_at(centre.y - radius), self.row_at(centre.y + radius), self.rows) {
            let distance = self.distance_at(row as f32);
            let [left, right] = [-radius, radius].map(|aside| self.column_at(Vec2::new(centre.x + aside, distance)));
            for column in within(left, right, self.columns) {
                visit(row * self.columns + column, self.spot_at(column as f32, distance));
            }
        }
    }
}
