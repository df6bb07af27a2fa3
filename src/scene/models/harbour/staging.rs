//! Decks on piles, and their railings.

use glam::{Vec2, Vec3};

use crate::random::Stream;
use crate::scene::models::parts::shapes::{block, pillow};
use crate::scene::models::parts::timber::{TAR, TRIM};
use crate::scene::models::{Paint, Sculpture};

/// Piles go on this far under the water.
const SEABED: f32 = -0.8;

/// A snowy deck on braced piles, between two corners on the map.
pub(super) fn add_staging(model: &mut Sculpture, low: Vec2, high: Vec2, floor: f32, random: &mut Stream) {
    let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
    let weathered = |random: &mut Stream| Paint::stained(Vec3::new(0.2, 0.17, 0.15) * random.between(0.5, 1.3));
    block(model, Vec3::new(middle.x, floor - 0.2, middle.y), Vec3::new(half.x, 0.12, half.y), weathered(random));
    pillow(model, Vec3::new(middle.x, floor - 0.1, middle.y), half + 0.05, 0.26, random);
    let bays = (2.0 * half / 1.9).round().max(Vec2::ONE);
    let pile = |column: u32, row: u32, y: f32| {
        let spot = low + 0.15 + (high - low - 0.3) * Vec2::new(column as f32, row as f32) / bays;
        Vec3::new(spot.x, y, spot.y)
    };
    let (columns, rows) = (bays.x as u32, bays.y as u32);
    for (column, row) in (0..=columns).flat_map(|column| (0..=rows).map(move |row| (column, row))) {
        let is_outer = row == 0 || column == columns || column == 0;
        if !is_outer && (column + row) % 2 == 1 {
            continue;
        }
        let top = pile(column, row, floor - 0.25);
        let foot = top.with_y(SEABED) + random.vector(0.1).with_y(0.0);
        // The tide keeps its foot black.
        let tide = foot.lerp(top, 0.42);
        model.beam(foot, tide, 0.09, TAR);
        model.beam(tide, top, 0.085, if is_outer { weathered(random) } else { TAR });
        let next = match (row == 0 && column < columns, column == columns && row < rows) {
            (true, _) => Some((column + 1, row)),
            (_, true) => Some((column, row + 1)),
            _ => None,
        };
        if let Some((to_column, to_row)) = next.filter(|_| random.chance(0.7)) {
            let [from, to] = if (column + row) % 2 == 0 { [0.45, floor - 0.4] } else { [floor - 0.4, 0.45] };
            model.beam(pile(column, row, from), pile(to_column, to_row, to), 0.045, weathered(random));
        }
    }
}

pub(super) fn add_railing(model: &mut Sculpture, from: Vec3, to: Vec3, random: &mut Stream) {
    let posts = (from.distance(to) / 1.4).round().max(1.0);
    for post in 0..=posts as u32 {
        let foot = from.lerp(to, post as f32 / posts);
        model.beam(foot, foot + Vec3::Y * 0.9, 0.036, TRIM);
        model.ball(foot + Vec3::Y * 0.98, random.between(0.06, 0.09), Paint::SNOW);
    }
    for (height, radius, paint) in [(0.5, 0.024, TRIM), (0.86, 0.03, TRIM), (0.93, 0.045, Paint::SNOW)] {
        model.beam(from + Vec3::Y * height, to + Vec3::Y * height, radius, paint);
    }
}
