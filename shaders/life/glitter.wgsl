// The path of sparks on the sea, under the moon or the sun, wherever that has got to.

import constants::FOCAL_LENGTH;
import package::life::hiding::{sky_layer_at, nearness, still};
import package::life::present::{moon_fullness, present};
import package::shared::grain::grain;
import package::shared::painted::{is_water, water_spot_at};
import package::shared::sky::sky;
import package::shared::view::{ramp, to_clip, to_world, view};

struct Point {
    @builtin(position) fragment: vec4f,
    // The disc's light, as much as gets past the clouds.
    @location(0) @interpolate(flat) color: vec3f,
}

// Half its width in world units at the horizon, and how much that grows for each unit below.
const HALF_WIDTH = vec2f(0.02, 0.08);
// It has ended this many of those from its middle, and this far below the horizon.
const REACH = 1.8;
const LENGTH = 0.36;
// The grain's repeats in a metre at this distance. Sparks shrink with distance more slowly than waves do.
const SPARK_SCALE = vec2f(0.17, 0.3);
const SPARK_DISTANCE = 45.0;
const BRIGHTNESS = 2.0;
// The share of that which shows between the sparks.
const SHEEN = 0.07;

fn half_width_at(below: f32) -> f32 {
    return HALF_WIDTH.x + HALF_WIDTH.y * below;
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Point {
    let below = LENGTH * f32(corner >> 1u);
    let aside = (f32(corner & 1u) * 2.0 - 1.0) * REACH * half_width_at(below);
    let clearness = 1.0 - sky_layer_at(present.moon).a;
    let color = BRIGHTNESS * sky.moon_color * clearness * moon_fullness() * view.brightness * present.has_land;
    return Point(to_clip(vec2f(present.moon.x + aside, view.horizon - below)), color);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let point = to_world(in.fragment.xy);
    let below = view.horizon - point.y;
    let on_water = water_spot_at(point);
    let spot = on_water * SPARK_SCALE * sqrt(SPARK_DISTANCE / on_water.y);
    // Two trains of ripples cross, so that each spark swells and dies where it is.
    let ripple = 0.7 * (grain(spot + present.smoke_shift.yx).z + grain(spot.yx - present.smoke_shift).z);
    let aside = (point.x - present.moon.x) / half_width_at(below);
    // Far from the disc's own reflection only the steepest ripples turn it to the eye.
    let tilt = abs(present.moon.y - view.horizon - below) / FOCAL_LENGTH;
    let spark = ramp(0.5, 2.4, ripple + 1.0 - 4.0 * tilt - 0.9 * aside * aside);
    let within = ramp(REACH, 0.0, abs(aside)) * ramp(LENGTH, 0.8 * LENGTH, below);
    let sky_showing = 1.0 - textureLoad(still, vec2i(in.fragment.xy), 0).a;
    let is_wet = is_water(point, textureLoad(nearness, vec2i(in.fragment.xy), 0));
    return vec4f(in.color * (spark + SHEEN) * within * sky_showing * f32(is_wet), 0.0);
}
