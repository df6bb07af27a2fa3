// The nearest hill's mesh, shaded as snow. It shows until the land is painted, and for good where there is none.

import package::shared::glint::glint;
import package::shared::light::light;
import package::shared::noise::{TURN, noise};
import package::shared::painted::{Painted, coverage_under, paint_near};
import package::shared::sky::sky;
import package::shared::tone::tone;
import package::shared::view::{pixel, ramp, squared, to_clip, to_world, view};

struct Corner {
    @location(0) position: vec2f,
    // The curve above this corner: its height, its slope, and its slope over a wide stretch.
    @location(1) crest: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) crest: vec3f,
    @location(1) lit_snow: vec3f,
    @location(2) shaded_snow: vec3f,
}

@vertex
fn vertex(corner: Corner) -> Point {
    // The top edge is lifted to make room for the smoothing, which the fragments cut back to the curve.
    let lift = select(0.0, pixel() * (1.0 + abs(corner.crest.y)), corner.position.y >= corner.crest.x);
    let clip = to_clip(corner.position + vec2f(0.0, lift));
    // Against snow.
    const DRY_GRASS = vec3f(0.55, 0.3, 0.1);
    let albedo = mix(DRY_GRASS, vec3f(1.0), ramp(0.15, 0.6, light.snowed));
    return Point(clip, corner.crest, tone(albedo * light.lit_snow), tone(albedo * light.shaded_snow));
}

// From -1, when the light is well to the left, to 1.
fn light_side(x: f32) -> f32 {
    let offset = (sky.moon.x - x) * 2.5;
    return offset * inverseSqrt(1.0 + offset * offset);
}

// Snow shines most on the line from the moon to the viewer.
fn sheen(x: f32) -> f32 {
    const HALF_WIDTH = 0.55;
    return exp(-squared((x - sky.moon.x) / HALF_WIDTH)) * mix(0.5, 1.0, sky.has_moon);
}

// Wind-built drifts, one behind the other: each has a lit lip and a soft shadow in front of it.
fn drifts(point: vec2f, below: f32) -> f32 {
    // The noise's cells in a unit of the ground.
    const SWELL_CELLS = vec2f(1.9, 0.5);
    const RIPPLE_CELLS = vec2f(7.0, 1.3);
    const STRENGTH_CELLS = vec2f(2.6, 7.0);
    // How much each changes the light.
    const LIP_CONTRAST = 0.24;
    const SWELL_CONTRAST = 0.035;
    const RIPPLE_CONTRAST = 0.012;
    // They start this far below the crest.
    const SMOOTH_RIM = 0.03;
    // The ground comes towards the viewer, so its pattern grows down the screen.
    let nearness = sqrt(below + 0.004);
    let ground = vec2f(point.x, nearness * 9.0);
    let swell = noise(view.seed, ground * SWELL_CELLS);
    let ripple = noise(view.seed + 1u, ground * RIPPLE_CELLS + swell.x);
    let row = ground.y * 0.8 + 0.72 * swell.x + 0.12 * ripple.x;
    let across = fract(row);
    let lip_softness = 0.05 + 3.0 * pixel() / nearness;
    let lip = smoothstep(0.0, lip_softness, across) * squared(1.0 - across);
    let shadow = 0.25 * sin(0.5 * TURN * across);
    let strength = smoothstep(-0.5, 0.7, noise(view.seed + 2u, vec2f(ground.x, floor(row)) * STRENGTH_CELLS).x);
    let slopes = SWELL_CONTRAST * (swell.y * light_side(point.x) + swell.z) + RIPPLE_CONTRAST * ripple.z;
    return (LIP_CONTRAST * strength * (lip - shadow) + slopes) * smoothstep(0.0, SMOOTH_RIM, below);
}

// From 0 in full shadow to 1 in full light: a bright crest, over a body that darkens downwards.
fn roundness(x: f32, below: f32, crest: vec3f) -> f32 {
    // How far down the crest's own slope shows, and its light: a broad band of that, and a thin rim.
    const SLOPE_DEPTH = 0.03;
    const BAND_DEPTH = 0.075;
    const RIM_DEPTH = 0.008;
    const RIM_SHARE = 0.28;
    const BODY_LIGHT = 0.2;
    const BODY_DARKENING = 0.55;
    const CREST_LIGHT = 0.62;
    let slope = mix(crest.z, crest.y, exp(-below / SLOPE_DEPTH));
    let facing = clamp(-0.8 * slope * light_side(x), -0.22, 0.2);
    let on_body = BODY_LIGHT + 0.16 * sheen(x) - BODY_DARKENING * below;
    let on_crest = CREST_LIGHT + 0.2 * sheen(x) + facing;
    return mix(on_body, on_crest, mix(exp(-below / BAND_DEPTH), exp(-below / RIM_DEPTH), RIM_SHARE));
}

@fragment
fn fragment(in: Point) -> Painted {
    let point = to_world(in.clip.xy);
    let below = max(in.crest.x - point.y, 0.0);
    let sparkle = 1.1 * glint(point, 0.02 + 0.13 * sheen(point.x));
    let lit = roundness(point.x, below, in.crest) + drifts(point, below) + sparkle;
    let color = mix(in.shaded_snow, in.lit_snow, mix(1.0, lit, light.relief));
    return paint_near(color, coverage_under(in.crest.x - point.y, in.crest.y), in.clip.xy);
}
