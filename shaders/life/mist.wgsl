// Wisps that creep through the painted mist: upright sheets, each right across the screen at its own distance.

import package::life::hiding::unhidden_at;
import package::life::present::present;
import package::shared::grain::grain;
import package::shared::light::{light, low_sunshine};
import package::shared::painted::nearness_at;
import package::shared::sky::vignette;
import package::shared::tone::tone;
import package::shared::view::{ramp, to_clip, view};

struct Sheet {
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) index: u32,
    // The height of its middle on the screen and half its thickness there, its distance, and its greatest opacity.
    @location(0) shape: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    // Where in the grain, and how far from the middle, -1 to 1.
    @location(0) spot: vec3f,
    @location(1) color: vec4f,
    @location(2) nearness: f32,
}

// It thins out over this much nearness in front of the land, so that it meets the ground with no line.
const BLUR = 0.06;
// The grain's repeats across a world unit, and from its middle to its edge.
const GRAIN_SCALE = vec2f(0.2, 0.05);

@vertex
fn vertex(sheet: Sheet) -> Point {
    let outward = f32(sheet.corner >> 1u) * 2.0 - 1.0;
    let point = vec2f(f32(sheet.corner & 1u) * view.width, sheet.shape.x + outward * sheet.shape.y);
    // Nearer sheets, which come later, pass a whole number of times as fast.
    let passed = present.mist_shift * vec2f(f32(sheet.index + 1u), 1.0);
    let spot = GRAIN_SCALE * vec2f(point.x, outward) - passed + 0.37 * f32(sheet.index);
    let color = tone((1.1 * light.mist + 0.06 * low_sunshine()) * vignette(point)) * view.brightness;
    let opacity = sheet.shape.w * min(light.mistiness, 1.5) * present.has_land;
    return Point(to_clip(point), vec3f(spot, outward), vec4f(color, 1.0) * opacity, nearness_at(sheet.shape.z));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let inside = 1.0 - in.spot.z * in.spot.z;
    let wisp = ramp(-0.3, 1.9, grain(in.spot.xy).x + 0.7 * inside - 0.5) * inside;
    return in.color * wisp * unhidden_at(in.clip.xy, in.nearness, BLUR);
}
