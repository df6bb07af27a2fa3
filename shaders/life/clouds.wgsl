// Cloud: a sheet seen in perspective, in long banks that the wind has torn.

import package::life::present::present;
import package::shared::grain::grain;
import package::shared::light::light;
import package::shared::noise::unit;
import package::shared::sky::{elevation, sky, vignette};
import package::shared::view::{ramp, sight_through, squared, view};

// The sheet curves down to the horizon, and does not run on for ever.
const CURVATURE = 0.05;
// How far the banks lie askew: along them for each step away, and away for each step along.
const SKEW = vec2f(0.35, -0.22);
// The grain's repeats in a unit of the sheet: for the banks, for what warps them, and for their ripples.
const BANK_SCALE = vec2f(0.04, 0.12);
const WARP_SCALE = 0.09;
const RIPPLE_SCALE = vec2f(0.17, 0.32);
// They part for the moon by this much cover, and about this far round it.
const PARTING = 1.5;
const PARTING_RADIUS = 0.09;
// Next to the moon they are this many times as bright again, which dies away at this rate.
const SILVERING = 14.0;
const SILVERING_FALLOFF = 6.5;
// How fast thickness stops the light that falls on them, and the sky behind them.
const SELF_SHADOWING = 2.6;
const DENSITY = 3.2;

// With x along the banks. Every scale of the grain here repeats after `CLOUD_REPEAT` of it.
fn on_sheet(point: vec2f) -> vec2f {
    let way = normalize(sight_through(point));
    let spot = way.xz / (max(way.y, 0.0) + CURVATURE);
    let handedness = select(-1.0, 1.0, sky.moon.x > 0.5 * view.width);
    return spot + SKEW * handedness * spot.yx - vec2f(present.cloud_shift.x, 0.0);
}

fn bank_at(spot: vec2f, warp: vec2f) -> f32 {
    let bank = grain(spot * BANK_SCALE + warp * 0.004);
    return 0.5 * bank.z + 0.42 * bank.x;
}

// What is added to the banks' noise at a point of the sky. They show where the sum is over 0.
fn cover_at(point: vec2f, from_moon: f32) -> f32 {
    let by_weather = mix(-1.0, 0.6, present.clouds);
    let by_height = 0.5 * (elevation(point) - 0.6);
    let by_seed = 0.3 * (unit(view.seed) - 0.5);
    let by_side = min(present.cloud_lean * (point.x / view.width - 0.5) - 0.16 * abs(present.cloud_lean), 0.25);
    let parting = PARTING * sky.has_moon * exp(-squared(from_moon / PARTING_RADIUS));
    return by_weather + by_height + by_seed + by_side - parting;
}

// They fade towards the horizon. An overcast sky is its own colours, which cloud only mottles.
fn fading_at(point: vec2f) -> f32 {
    let overcast = ramp(0.7, 1.0, sky.clouds);
    let whole_from = mix(0.5, 1.2, overcast);
    return ramp(0.03, whole_from, elevation(point)) * ramp(0.0, 0.1, present.clouds);
}

// Linear and premultiplied.
fn clouds_at(point: vec2f) -> vec4f {
    const STEP_TO_THE_LIGHT = 0.15;
    let from_moon = distance(point, present.moon);
    let spot = on_sheet(point);
    let warp = grain((spot + vec2f(0.0, present.cloud_shift.y)) * WARP_SCALE).zx;
    let ripple = 0.15 * grain(spot * RIPPLE_SCALE + warp * 0.008).y;
    let cover = cover_at(point, from_moon) + ripple;
    let thickness = max(bank_at(spot, warp) + cover, 0.0);

    // A step towards the light tells how buried this part is: thin edges catch fire.
    let is_lit_by_disc = light.sunset_below < 0.0;
    let to_source = on_sheet(select(vec2f(sky.blush_x, view.horizon), present.moon, is_lit_by_disc)) - spot;
    let stride = STEP_TO_THE_LIGHT * to_source / (length(to_source) + 0.5);
    let buried = 0.5 * thickness + max(bank_at(spot + stride, warp) + cover - 0.5 * ripple, 0.0);
    let silvering = 1.0 + SILVERING * sky.has_moon * f32(is_lit_by_disc) * exp(-SILVERING_FALLOFF * from_moon);
    let color = sky.cloud_shade + sky.cloud_light * exp(-SELF_SHADOWING * buried) * silvering;
    let opacity = 1.0 - exp(-DENSITY * thickness * sqrt(thickness));
    return vec4f(color * vignette(point), 1.0) * opacity * fading_at(point);
}
