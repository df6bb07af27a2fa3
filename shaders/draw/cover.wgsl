// The snow that has built up: one thin strip for each ledge.

import constants::{CELL, FLAT, ON_HILL};
import package::shared::light::light;
import package::shared::noise::noise;
import package::shared::painted::{Painted, coverage_under, paint_near};
import package::shared::underlay::{nearness_under, snow_light_at};
import package::shared::view::{pixel, to_clip, to_world, view};

// Each on the painted things and on the hill: how far snow blends down, in its own depths, and how much its side is
// shaded.
const SKIRT = vec2f(0.15, 0.7);
const ROUNDING = vec2f(0.16, 0.04);
// On flat scenery it is a pillow. Its lip hangs over the face by this share of its height.
const LIP = 0.5;
// The lip has this many scallops in a world unit.
const SCALLOPS = 75.0;

struct Strip {
    // x, top, slope and capacity.
    @location(0) ledge: vec4f,
    @location(1) flags: u32,
    @location(2) depth: f32,
    @location(5) bottom: f32,
    @location(6) downhill: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    // The ledge's top, the snow's depth, the slope, and how far the snow reaches down over what it lies on.
    @location(0) @interpolate(flat) snow: vec4f,
    // How much darker it is at the bottom than at the top, 1 for a pillow, and which way a pillow's surface falls.
    @location(1) @interpolate(flat) form: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, strip: Strip) -> Point {
    let top = strip.ledge.y;
    let is_on_hill = (strip.flags & ON_HILL) != 0u;
    let is_pillow = (strip.flags & FLAT) != 0u;
    // A pillow has its shape from the start, where an even depth would be a thread.
    let capacity = max(strip.ledge.w, 1e-6);
    let depth = select(strip.depth, capacity * pow(saturate(strip.depth / capacity) + 1e-9, 0.4), is_pillow);
    let scallop = 1.0 + 0.55 * noise(view.seed, vec2f(strip.ledge.x * SCALLOPS, top * 9.0)).x;
    let lip = min(LIP * scallop * depth, 0.55 * (top - strip.bottom));
    let skirt = select(pixel() + select(SKIRT.x, SKIRT.y, is_on_hill) * depth, lip, is_pillow);
    let rim = pixel() * (1.0 + abs(strip.ledge.z));
    let lowest = top - skirt - f32(is_pillow) * pixel();
    let y = select(lowest, top + depth + rim, corner >= 2u);
    let x = strip.ledge.x + (f32(corner & 1u) - 0.5) * CELL * f32(strip.depth > 0.0);
    let form = vec3f(select(ROUNDING.x, ROUNDING.y, is_on_hill), f32(is_pillow), strip.downhill);
    return Point(to_clip(vec2f(x, y)), vec4f(top, depth, strip.ledge.z, skirt), form);
}

// `up` runs from -1 at its lip to 1 at its top. The result scales the colour of flat snow.
fn pillow_shade(up: f32, downhill: f32, point: vec2f) -> vec3f {
    let bumps = noise(view.seed, point * 160.0).yz * 0.05 + noise(view.seed, point * 520.0).yz * 0.025;
    let normal = vec2f(0.7 * downhill, up) + bumps;
    let lit = saturate(0.55 + 0.55 * normal.y + 0.45 * normal.x * sign(light.to_sun.x));
    // What the sun does not reach has the colour of the hill's shadows.
    let shadow = sqrt(max(light.shaded_snow, vec3f(1e-4)) / max(light.lit_snow, vec3f(1e-4)));
    let shaded = min(shadow, vec3f(0.8, 0.85, 0.95));
    return mix(vec3f(1.0), mix(shaded, vec3f(1.12), lit * (2.0 - lit)), min(light.relief + 0.5, 1.0));
}

@fragment
fn fragment(in: Point) -> Painted {
    let point = to_world(in.clip.xy);
    let depth = in.snow.y;
    let skirt = in.snow.w;
    let below = in.snow.x + depth - point.y;
    let presence = min(depth / pixel(), 1.0) * (1.0 - nearness_under(in.clip.xy).b * (1.0 - in.form.y));
    let snow = snow_light_at(in.clip.xy).rgb;
    if in.form.y == 0.0 {
        let shade = 1.0 + light.relief * in.form.x * (1.0 - 1.5 * smoothstep(0.0, 1.2 * depth + 0.002, below));
        let blend = smoothstep(-skirt, 0.0, point.y - in.snow.x);
        return paint_near(snow * shade, coverage_under(below, in.snow.z) * blend * presence, in.clip.xy);
    }
    let over_lip = point.y - in.snow.x + skirt;
    let coverage = coverage_under(below, in.snow.z) * coverage_under(over_lip, in.snow.z) * presence;
    let up = 2.0 * saturate(over_lip / (depth + skirt + 1e-6)) - 1.0;
    return paint_near(snow * pillow_shade(up, in.form.z, point), coverage, in.clip.xy);
}
