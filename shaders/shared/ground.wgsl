// The ground: for each column a short list of solid spans. The top of each is a ledge, with its own depth of snow.

import constants::{CELL, MARGIN};
import package::shared::layer::layer;

struct Column {
    // Its ledges run from this one, the lowest, up to the next column's first.
    first_ledge: u32,
    // Nothing within `SKYLINE_REACH` columns is higher.
    skyline: f32,
    // The bare hill's height.
    hill: f32,
}

struct Ledge {
    x: f32,
    top: f32,
    slope: f32,
    capacity: f32,
    bottom: f32,
    left: u32,
    right: u32,
    far_left: u32,
    far_right: u32,
    spill: u32,
    flags: u32,
    downhill: f32,
    looseness: f32,
}

struct Cover {
    depth: f32,
    // Snow that has landed, and is spreading out before it shows.
    fresh: f32,
    // What has landed since the cover last settled, in units of 1 / LANDED_PER_UNIT.
    landed: atomic<u32>,
}

var<storage, read> columns: array<Column>;
var<storage, read> ledges: array<Ledge>;
var<storage, read_write> cover: array<Cover>;

// More than a search of the longest column takes.
const MOST_HALVINGS = 40u;

// Flakes wrap after this distance.
fn world_span() -> f32 {
    return f32(layer.column_count) * CELL;
}

fn wrap(x: f32) -> f32 {
    return x - world_span() * floor((x + MARGIN) / world_span());
}

fn column_at(x: f32) -> i32 {
    return clamp(i32((x + MARGIN) / CELL), 0, i32(layer.column_count) - 1);
}

// The highest ledge of a column whose span starts at or below `y`.
fn ledge_under(column: i32, y: f32) -> u32 {
    var low = columns[column].first_ledge;
    var high = columns[column + 1].first_ledge;
    for (var halving = 0u; halving < MOST_HALVINGS; halving++) {
        if high - low <= 1u {
            break;
        }
        let middle = (low + high) >> 1u;
        if ledges[middle].bottom <= y {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

fn surface(ledge: u32) -> f32 {
    return ledges[ledge].top + cover[ledge].depth;
}

// The slope of the bare hill, measured over `reach` to each side.
fn hill_slope(x: f32, reach: f32) -> f32 {
    return (columns[column_at(x + reach)].hill - columns[column_at(x - reach)].hill) / (2.0 * reach);
}
