// Adds a far layer's full flakes to the dust, pixel by pixel. A cell of the dust's grid must be one pixel.

import constants::{DUST_CROWDING, DUST_PER_UNIT, FLAKE_GROUP};
import package::draw::mote::{dust, dust_grid, flakes};
import package::shared::flake::roll;
import package::shared::flake_light::to_pixel;
import package::shared::layer::layer;
import package::shared::speck::{speck_of, speck_profile};
import package::shared::view::view;

// In pixels, with its streak.
const LONGEST_SPECK = 512;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= min(layer.full_flakes, layer.running) {
        return;
    }
    let flake = flakes[slot];
    let speck = speck_of(flake, roll(slot, flake.generation), slot);
    if speck.is_unseen {
        return;
    }
    let row_length = dust_grid().row_length;
    let centre = to_pixel(speck.centre);
    let half = speck.quad.to_offset * vec2f(view.pixels.y);
    // The pixels whose centres are in the speck's box.
    let first = vec2i(max(round(centre - half), vec2f(0.0)));
    let end = vec2i(min(round(centre + half), view.pixels));
    for (var row = 0; row < min(end.y - first.y, LONGEST_SPECK); row++) {
        for (var column = 0; column < min(end.x - first.x, LONGEST_SPECK); column++) {
            let texel = first + vec2i(column, row);
            let corner = (vec2f(texel) + 0.5 - centre) / vec2f(half.x, -half.y);
            let opacity = speck.opacity * speck_profile(speck.quad.to_spot * corner);
            // Laying the dust undoes this, so that a speck alone is as opaque as when it is drawn.
            let light = opacity / (1.0 - DUST_CROWDING * opacity);
            atomicAdd(&dust[u32(texel.y) * row_length + u32(texel.x)], u32(light * DUST_PER_UNIT));
        }
    }
}
