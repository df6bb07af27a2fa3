// Settles the snow on each sill, and finds how much room the other windows leave it.

import constants::{FINEST_CELL, LANDED_PER_UNIT, MOST_SILLS, PILE_GROUP, SILL_CELLS};
import package::shared::noise::noise;
import package::sills::desk::{desk, piles};
import package::sills::sill::{Sill, cell_width, holds_snow, spans};

// As `Pile`.
var<storage, read_write> settled: array<vec4f>;

// The height of a title bar, or a little more.
const TITLE_BAR = 0.04;
// The share of the difference from each neighbour that is evened out in one settling.
const CREEP = 0.04;
// A pile rounds off at each end over this many times its greatest depth.
const SHOULDER = 1.6;
// Its top swells and dips by this share, once in this length.
const SWELL = 0.22;
const SWELL_LENGTH = 0.055;
const HIDDEN = -1.0;

fn room_at(own: Sill, x: f32) -> f32 {
    var room = 1.0;
    for (var slot = 0u; slot < min(desk.end, MOST_SILLS); slot++) {
        let other = desk.sills[slot];
        let rise = other.top_left.y - own.top_left.y;
        if holds_snow(other) && spans(other, x) && rise > 0.0 {
            room = min(room, rise - select(min(TITLE_BAR, other.size.y), other.size.y, other.rank > own.rank));
        }
    }
    return select(HIDDEN, room, room > 0.0);
}

fn capacity_at(slot: u32, along: f32) -> f32 {
    let to_end = min(along, desk.sills[slot].size.x - along);
    let rise = saturate(to_end / (SHOULDER * desk.deepest + FINEST_CELL));
    let swell = 1.0 - SWELL + SWELL * noise(slot, vec2f(along / SWELL_LENGTH, 0.5)).x;
    return desk.deepest * swell * sqrt(rise * (2.0 - rise));
}

@compute @workgroup_size(PILE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let sill = desk.sills[id.y];
    let index = id.y * SILL_CELLS + id.x;
    let along = (f32(id.x) + 0.5) * cell_width(sill);
    let depth = piles[index].depth;
    if !holds_snow(sill) {
        // Snow that falls is drawn from the pile that it was.
        settled[index] = vec4f(depth, piles[index].room, 0.0, 0.0);
        return;
    }
    let beside = piles[index - min(id.x, 1u)].depth + piles[index + u32(id.x + 1u < SILL_CELLS)].depth;
    let gain = CREEP * (beside - 2.0 * depth) + f32(atomicLoad(&piles[index].landed)) / LANDED_PER_UNIT;
    let deepened = min(depth * (1.0 - desk.thaw) + gain, capacity_at(id.y, along));
    settled[index] = vec4f(deepened, room_at(sill, sill.top_left.x + along), 0.0, 0.0);
}
