// The snow that lies on a sill.

import package::shared::view::{pixel, ramp, to_clip, view};
import package::sills::look::{EDGE, LIT, SHADED, Corner, depth_in, sill_of};
import package::sills::sill::{cell_width, holds_snow};

// No pile is deeper.
override DEEPEST: f32;

struct Point {
    @builtin(position) clip: vec4f,
    // How many cells along the sill, and how high above it.
    @location(0) spot: vec2f,
    @location(1) @interpolate(flat) slot: u32,
}

@vertex
fn vertex(corner: Corner) -> Point {
    let sill = sill_of(corner);
    let outward = vec2f(f32(corner.vertex & 1u), f32(corner.vertex >> 1u)) * f32(holds_snow(sill));
    let offset = outward * vec2f(sill.size.x, DEEPEST + pixel());
    return Point(to_clip(sill.top_left + offset), vec2f(offset.x / cell_width(sill) - 0.5, offset.y), corner.slot);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let cell = i32(floor(in.spot.x));
    let depth = mix(depth_in(in.slot, cell), depth_in(in.slot, cell + 1), fract(in.spot.x));
    let pixels_below = (depth - in.spot.y) / pixel();
    let inside = mix(SHADED, LIT, ramp(0.0, 0.7 * depth + pixel(), in.spot.y));
    let color = mix(EDGE, inside, ramp(0.2, 1.8, pixels_below));
    return vec4f(color * view.brightness, 1.0) * saturate(pixels_below + 0.5);
}
