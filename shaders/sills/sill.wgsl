// The top of a window on the desktop. Its snow lies in cells that are counted from its left end, and so moves with it.

import constants::{FINEST_CELL, SILL_CELLS};

struct Sill {
    top_left: vec2f,
    // Zero in a slot that is not in use.
    size: vec2f,
    // In the last tick.
    moved: vec2f,
    // A higher one is in front.
    rank: f32,
    // The seconds since its window went or was shaken, and 0 until then.
    shed_for: f32,
}

fn holds_snow(sill: Sill) -> bool {
    return sill.size.x > 0.0 && sill.shed_for == 0.0;
}

fn spans(sill: Sill, x: f32) -> bool {
    return x >= sill.top_left.x && x < sill.top_left.x + sill.size.x;
}

fn cell_width(sill: Sill) -> f32 {
    return max(FINEST_CELL, sill.size.x / f32(SILL_CELLS));
}

fn cell_at(sill: Sill, x: f32) -> u32 {
    return min(u32(max(x - sill.top_left.x, 0.0) / cell_width(sill)), SILL_CELLS - 1u);
}
