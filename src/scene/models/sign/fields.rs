//! The distance to a piece's outline, and to the pillows of snow on it.

use glam::{FloatExt, Vec2};

use super::piece::Piece;
use crate::geometry::ramp;
use crate::scene::land::grid::Grid;
use crate::scene::noise::Noise;

/// The room round a piece for its snow.
pub const ROOM: f32 = 0.26;
const CELL: f32 = 1.0 / 120.0;
/// A pillow's greatest radius.
const FATTEST: f32 = 0.125;
/// Snow lies where the outline's normal points up by at least this much.
const STEEPEST: f32 = 0.4;
/// A pillow is held up by the ledges within this distance.
const NEARBY: f32 = 0.15;

/// Values over a piece's box and the room round it.
pub struct Field {
    grid: Grid,
    corner: Vec2,
}

impl Field {
    fn over(piece: &Piece, value: impl Fn(Vec2) -> f32) -> Self {
        let (corner, cells) = (piece.low - ROOM, (piece.high - piece.low + 2.0 * ROOM) / CELL + 2.0);
        Self { grid: Grid::from_fn(cells.x as usize, cells.y as usize, |cell| value(corner + cell * CELL)), corner }
    }

    pub fn at(&self, point: Vec2) -> f32 {
        self.grid.at((point - self.corner) / CELL)
    }

    /// The way in which it rises.
    pub fn uphill(&self, point: Vec2) -> Vec2 {
        let rise = |way: Vec2| self.at(point + 2.0 * CELL * way) - self.at(point - 2.0 * CELL * way);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)).normalize_or_zero()
    }

    fn point_of(&self, index: usize) -> Vec2 {
        self.corner + CELL * Vec2::new((index % self.grid.columns) as f32, (index / self.grid.columns) as f32)
    }

    fn smoothed(self) -> Self {
        let around = [Vec2::splat(0.6), Vec2::splat(-0.6), Vec2::new(0.6, -0.6), Vec2::new(-0.6, 0.6)];
        let mean = |cell: Vec2| around.iter().map(|&way| self.grid.at(cell + way)).sum::<f32>() / 4.0;
        Self { grid: Grid::from_fn(self.grid.columns, self.grid.rows, mean), ..self }
    }

    /// For each cell, the disc whose rim is nearest. Two sweeps hand each cell's choice on to its neighbours.
    fn nearest(&self, discs: &[Disc]) -> Vec<Disc> {
        let (columns, count) = (self.grid.columns, self.grid.values.len());
        let mut nearest = vec![Disc { centre: self.corner - 1.0, radius: 0.0 }; count];
        let offer = |nearest: &mut [Disc], index: usize, disc: Disc| {
            if disc.distance_to(self.point_of(index)) < nearest[index].distance_to(self.point_of(index)) {
                nearest[index] = disc;
            }
        };
        for &disc in discs {
            let cell = ((disc.centre - self.corner) / CELL).round();
            offer(&mut nearest, (cell.y as usize * columns + cell.x as usize).min(count - 1), disc);
        }
        for (index, way) in (0..count).map(|index| (index, -1)).chain((0..count).rev().map(|index| (index, 1))) {
            for step in [1, columns - 1, columns, columns + 1] {
                if let Some(&disc) = nearest.get(index.wrapping_add_signed(way * step as isize)) {
                    offer(&mut nearest, index, disc);
                }
            }
        }
        nearest
    }

    fn map(&self, value: impl Fn(usize, Vec2) -> f32) -> Self {
        let values = (0..self.grid.values.len()).map(|index| value(index, self.point_of(index))).collect();
        Self { grid: Grid { values, ..self.grid }, corner: self.corner }.smoothed()
    }
}

#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    fn distance_to(self, point: Vec2) -> f32 {
        point.distance(self.centre) - self.radius
    }
}

pub struct Fields {
    /// Negative inside.
    pub ink: Field,
    pub snow: Field,
    /// The radius of the nearest heap.
    pub fatness: Field,
    /// The discs whose union is the snow.
    pub heaps: Vec<Disc>,
    /// Points on the outline, about a cell apart, each with the way out.
    pub outline: Vec<(Vec2, Vec2)>,
}

impl Fields {
    /// The ink is spread by `thickening` all round.
    pub fn new(piece: &Piece, thickening: f32, swells: Noise) -> Self {
        let cover = Field::over(piece, |point| piece.cover_at(point) - 0.5);
        let crossing = |(index, step): (usize, usize)| {
            let (here, there) = (cover.grid.values[index], *cover.grid.values.get(index + step)?);
            let centre = cover.point_of(index).lerp(cover.point_of(index + step), here / (here - there));
            ((here < 0.0) != (there < 0.0)).then_some(Disc { centre, radius: 0.0 })
        };
        let pairs = (0..cover.grid.values.len()).flat_map(|index| [(index, 1), (index, cover.grid.columns)]);
        let edge: Vec<Disc> = pairs.filter_map(crossing).collect();
        let nearest = cover.nearest(&edge);
        let ink = cover
            .map(|index, point| nearest[index].distance_to(point).copysign(-cover.grid.values[index]) - thickening)
            .smoothed();
        let spread = |disc: &Disc| (disc.centre + thickening * ink.uphill(disc.centre), ink.uphill(disc.centre));
        let mut outline: Vec<_> = edge.iter().map(spread).collect();
        outline.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let heaps = heaps(&outline, &ink, swells);
        let nearest = cover.nearest(&heaps);
        let snow = cover.map(|index, point| nearest[index].distance_to(point)).smoothed();
        Self { ink, snow, fatness: cover.map(|index, _| nearest[index].radius).smoothed(), heaps, outline }
    }
}

/// Discs of snow along the ledges: fattest in the middle of a wide, level one that is open to the sky.
/// The outline is in order of height.
fn heaps(outline: &[(Vec2, Vec2)], ink: &Field, swells: Noise) -> Vec<Disc> {
    const THINNEST: f32 = 0.008;
    let room_over = |point: Vec2| {
        let headroom = (3..60).map(|step| 0.015 * step as f32).find(|&up| ink.at(point + Vec2::Y * up) < 0.0);
        // A low serif gets little, or its pillow would be a ball.
        let by_height = FATTEST * 0.42.lerp(1.0, ramp(0.25, 0.6, point.y));
        headroom.map_or(FATTEST, |room| (0.13 * room).min(0.5 * FATTEST)).min(by_height)
    };
    let ledges: Vec<_> = outline
        .iter()
        .filter(|(_, out)| out.y > STEEPEST)
        .map(|&(point, out)| (point, out, room_over(point)))
        .collect();
    let heap = |&(point, own, _): &(Vec2, Vec2, f32)| {
        let [first, end] = [-NEARBY, NEARBY].map(|up| ledges.partition_point(|ledge| ledge.0.y < point.y + up));
        let (mut support, mut pull, mut crowding) = (0.0, 0.0, 0.0);
        for &(other, out, room) in &ledges[first..end.max(first)] {
            let offset = (other - point) * Vec2::new(1.0, 1.4);
            let level = ramp(STEEPEST, 0.95, out.y) / (out.x.abs() + out.y);
            let weight = (1.0 - offset.length_squared() / (NEARBY * NEARBY)).max(0.0) * level;
            (support, pull, crowding) = (support + weight, pull + weight * offset.x, crowding + weight / room);
        }
        let share = (support * CELL / (4.0 / 3.0 * NEARBY)).min(1.0);
        let taper = 0.35.lerp(1.0, ramp(STEEPEST, 0.9, own.y));
        let radius = support / crowding.max(1e-3) * share.powf(0.7) * taper * (1.0 + 0.15 * swells.at(point / 0.35));
        // A fat one perches on its ledge, and a thin one lies low.
        let perch = 0.55 * (radius / FATTEST).min(1.0) + 0.16 * swells.at(point / 0.13);
        Disc { centre: point + Vec2::new(0.4 * pull / support.max(1e-3), perch * radius), radius }
    };
    ledges.iter().map(heap).filter(|heap| heap.radius > THINNEST).collect()
}
