// How open water moves what it mirrors, and what floats on it.

import constants::{FOCAL_LENGTH, STIRRING_ENDS};
import package::life::hiding::nearness;
import package::life::present::present;
import package::shared::grain::grain;
import package::shared::noise::wave;
import package::shared::painted::{is_water, nearness_at, suppleness_in, water_spot_at};
import package::shared::sky::sky_seen_at;
import package::shared::view::view;

// How many metres long and short waves carry a reflection aside, and how many of each lie in a metre, across and away.
const LAPPING = vec2f(0.06, 0.03);
const LAPPING_WAVES = vec4f(0.09, 0.31, -0.19, 0.83);
// In world units: how far a boat rises, and the swells in one. A boat spans part of a swell, and so it rocks too.
const BOBBING = 0.0014;
const BOBBING_WAVES = 2.3;
// The grain's repeats in a metre for the swells that break the mirrored sky up, and by how many world units they do.
const SWELL_SCALE = vec2f(0.011, 0.05);
const SWELL_SHIFT = 0.025;

// Trembling is too quick for an adapter that renews the trees only now and then.
override BOUGHS_TREMBLE: bool;
// Of open water, against the sea's.
override RIPPLE: f32;

// `x` counts turns from a phase.
fn wave_along(phase: u32, x: f32) -> f32 {
    return wave(phase + (bitcast<u32>(i32(x * 65536.0)) << 16u));
}

fn marks_at(fragment: vec2f) -> vec4f {
    return textureLoad(nearness, vec2i(clamp(fragment, vec2f(0.0), view.pixels - 1.0)), 0);
}

// How many pixels to the right the waves have carried a reflection. They never carry a shore or a pile.
fn lapping_at(fragment: vec2f, point: vec2f) -> f32 {
    let spot = water_spot_at(point);
    let long = wave_along(present.stir_phases.x, dot(spot, LAPPING_WAVES.xy));
    let short = f32(BOUGHS_TREMBLE) * wave_along(present.stir_phases.y, dot(spot, LAPPING_WAVES.zw));
    let shift = RIPPLE * dot(LAPPING, vec2f(long, short)) * FOCAL_LENGTH / spot.y * view.pixels.y;
    return shift * f32(is_water(point, marks_at(fragment - vec2f(shift + sign(shift), 0.0))));
}

// Only boats are supple beyond the trees that stir.
fn is_beyond_trees(marks: vec4f) -> bool {
    return marks.r < nearness_at(STIRRING_ENDS);
}

fn buoyancy_in(marks: vec4f) -> f32 {
    return saturate(4.0 * suppleness_in(marks.a)) * f32(is_beyond_trees(marks));
}

// How many pixels down a boat has sunk. What it moves into has to move with it.
fn bobbing_at(fragment: vec2f, point: vec2f) -> f32 {
    let shift = BOBBING * view.pixels.y * wave_along(present.stir_phases.x, BOBBING_WAVES * point.x);
    let source = fragment - vec2f(0.0, shift + 0.5 * sign(shift));
    return shift * max(buoyancy_in(marks_at(fragment)), buoyancy_in(marks_at(source)));
}

// The point of the sky that the water mirrors at a point.
fn sky_in_water(point: vec2f) -> vec2f {
    let swell = grain(water_spot_at(point) * SWELL_SCALE).z;
    return sky_seen_at(point) + vec2f(0.0, RIPPLE * SWELL_SHIFT * (swell + 1.0));
}
