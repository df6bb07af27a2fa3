// Strokes: small tapered lines with round ends. Stars, birds, powder, tracks and changing lights are all made of them.

import constants::{ON_LAMPLIGHT, ON_SKY, ON_SNOW, ON_WATER, ON_WINDOW};
import package::life::hiding::{CRISP, nearness, open_sky_at, still, unhidden_at};
import package::life::present::present;
import package::shared::painted::{is_water, nearness_at, window_in};
import package::shared::view::{pixel, ramp, to_clip, to_world, view};

struct Stroke {
    @builtin(vertex_index) corner: u32,
    // Its two ends on the screen.
    @location(0) ends: vec4f,
    // The radius at each, its distance, and its softness, from 0 for a hard edge to 1.
    @location(1) shape: vec4f,
    // Premultiplied, and as it is shown.
    @location(2) color: vec4f,
    // What it shows on: the land, unless it is one of the ON_ constants.
    @location(3) ground: u32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    // As the stroke's, with its nearness in place of its distance.
    @location(1) @interpolate(flat) shape: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) ground: u32,
}

// In pixels. A thinner stroke is fainter instead, so that it does not shimmer.
const THINNEST = 0.8;

@vertex
fn vertex(stroke: Stroke) -> Point {
    let reach = max(max(stroke.shape.x, stroke.shape.y), THINNEST * pixel()) + pixel();
    let low = min(stroke.ends.xy, stroke.ends.zw) - reach;
    let high = max(stroke.ends.xy, stroke.ends.zw) + reach;
    let point = select(low, high, vec2((stroke.corner & 1u) != 0u, stroke.corner >= 2u));
    let shape = vec4f(stroke.shape.xy, nearness_at(stroke.shape.z), stroke.shape.w);
    let presence = select(present.has_land, 1.0, stroke.ground == ON_SKY);
    let color = stroke.color * vec4f(vec3f(view.brightness), 1.0) * presence;
    return Point(to_clip(point), stroke.ends, shape, color, stroke.ground);
}

fn showing(in: Point) -> f32 {
    let unhidden = unhidden_at(in.clip.xy, in.shape.z, CRISP);
    let marks = textureLoad(nearness, vec2i(in.clip.xy), 0);
    let there = textureLoad(still, vec2i(in.clip.xy), 0);
    switch in.ground {
        case ON_SKY: {
            return open_sky_at(in.clip.xy);
        }
        case ON_WINDOW: {
            // A window is so bright that a pixel with a little of it looks lit.
            return saturate(4.0 * window_in(marks.a)) * (1.0 - marks.g) * unhidden;
        }
        case ON_LAMPLIGHT: {
            return ramp(0.0, 0.25, max(there.r, there.g) - there.b) * unhidden;
        }
        case ON_WATER: {
            return f32(is_water(to_world(in.clip.xy), marks));
        }
        case ON_SNOW: {
            // The whiter the land, the more light it gives back.
            return there.a * ramp(0.1, 0.6, there.b) * (1.0 - there.r);
        }
        default: {
            return unhidden;
        }
    }
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let offset = to_world(in.clip.xy) - in.ends.xy;
    let run = in.ends.zw - in.ends.xy;
    let along = saturate(dot(offset, run) / (dot(run, run) + 1e-12));
    let radius = mix(in.shape.x, in.shape.y, along);
    let drawn = max(radius, THINNEST * pixel());
    let aside = length(offset - along * run);
    let inside = ramp(drawn + 0.7 * pixel(), (drawn - 0.7 * pixel()) * (1.0 - in.shape.w), aside);
    // A dot is too thin both ways, and a line only one.
    let thinning = radius / drawn;
    return in.color * inside * thinning * select(thinning, 1.0, dot(run, run) > drawn * drawn) * showing(in);
}
