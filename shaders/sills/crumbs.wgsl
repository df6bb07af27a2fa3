// A pile that a sill has shed: a crumb falls from each of its cells.

import constants::SILL_CELLS;
import package::shared::crumb::{Crumb, crumb, crumb_alpha};
import package::shared::view::{ramp, view};
import package::sills::look::{EDGE, LIT, Corner, depth_in, sill_of};
import package::sills::sill::cell_width;

@vertex
fn vertex(corner: Corner) -> Crumb {
    const CORNERS = array(0u, 1u, 2u, 2u, 1u, 3u);
    let sill = sill_of(corner);
    let cell = corner.vertex / 6u;
    let foot = sill.top_left + vec2f((f32(cell) + 0.5) * cell_width(sill), 0.0);
    let name = corner.slot * SILL_CELLS + cell;
    return crumb(CORNERS[corner.vertex % 6u], name, foot, depth_in(corner.slot, i32(cell)), sill.shed_for);
}

@fragment
fn fragment(in: Crumb) -> @location(0) vec4f {
    let color = mix(LIT, EDGE, ramp(0.45, 1.0, length(in.spot)));
    return vec4f(color * view.brightness, 1.0) * crumb_alpha(in);
}
