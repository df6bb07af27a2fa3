// What drawing the snow on the sills needs.

import constants::SILL_CELLS;
import package::sills::sill::Sill;

// A row for each slot: the depth in r, and the room in g.
var piles: texture_2d<f32>;

// Snow is white, and has an edge and a shade that show against a white window.
const LIT = vec3f(0.98, 0.99, 1.0);
const SHADED = vec3f(0.8, 0.86, 0.95);
const EDGE = vec3f(0.56, 0.65, 0.8);

struct Corner {
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) slot: u32,
    // The two halves of a `Sill`.
    @location(0) frame: vec4f,
    @location(1) state: vec4f,
}

fn sill_of(corner: Corner) -> Sill {
    return Sill(corner.frame.xy, corner.frame.zw, corner.state.xy, corner.state.z, corner.state.w);
}

fn depth_in(slot: u32, cell: i32) -> f32 {
    let pile = textureLoad(piles, vec2i(clamp(cell, 0, i32(SILL_CELLS) - 1), i32(slot)), 0);
    return max(min(pile.r, pile.g), 0.0);
}
