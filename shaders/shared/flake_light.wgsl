// Where a flake is drawn and how bright, whichever way it is drawn.

import constants::{CREST_DISTANCE, FOCAL_LENGTH};
import package::shared::flake::{FALLING, MELTING, PELLET, Flake, Traits, further, kind_of, state_of, timer_of};
import package::shared::flake_style::style;
import package::shared::layer::layer;
import package::shared::painted::nearness_at;
import package::shared::view::view;

// `painted.wgsl` says what it holds.
var nearness: texture_2d<f32>;

// What a flake's further traits are drawn for.
const FOR_LOOKS = 6u;
const FOR_SPIN = 7u;
const FOR_ROCKING = 8u;

// In metres: where a flake lies once it has landed on the nearest hill's plane.
const LANDED_DISTANCE = 0.97 * CREST_DISTANCE;
// The opacity that haze would leave to the farthest of flakes.
const HAZIEST = 0.33;
// How much brighter flakes are against the moon, how much dimmer elsewhere, and how quickly the one gives way.
const MOONLIT_GAIN = 0.8;
const MOONLESS_LOSS = 0.1;
const BACKLIGHT_FALLOFF = 12.0;
// What a metre behind a lamp counts for, beside a metre to its side.
const LAMP_DEPTH_WEIGHT = 0.12;

// An instance is two flakes, read straight from the simulation's buffer, and has four corners for each. A software
// renderer shades eight vertices of one instance at a time, so one flake alone would cost as much.
struct Pair {
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) index: u32,
    @location(0) first_motion: vec4f,
    @location(1) first_life: vec4u,
    @location(2) second_motion: vec4f,
    @location(3) second_life: vec4u,
}

fn slot_of(pair: Pair) -> u32 {
    return 2u * pair.index + (pair.vertex >> 2u);
}

fn flake_of(pair: Pair) -> Flake {
    let motion = select(pair.first_motion, pair.second_motion, pair.vertex >= 4u);
    let life = select(pair.first_life, pair.second_life, pair.vertex >= 4u);
    return Flake(motion.xy, motion.zw, life.x, life.y, life.z, bitcast<f32>(life.w));
}

fn drawn_position(flake: Flake) -> vec2f {
    return flake.position - flake.velocity * style.lag;
}

fn to_pixel(point: vec2f) -> vec2f {
    return vec2f(point.x / view.width, 1.0 - point.y) * view.pixels;
}

// As `depth::distance_at`.
fn distance_of(traits: Traits) -> f32 {
    return CREST_DISTANCE / traits.scale * inverseSqrt(traits.scale);
}

// `own_nearness` is the flake's.
fn is_hidden_at(fragment: vec2f, own_nearness: f32) -> bool {
    let there = textureLoad(nearness, clamp(vec2i(fragment), vec2i(0), vec2i(view.pixels) - 1), 0);
    return there.r > own_nearness || (there.g > 0.5 && layer.rank > 1u);
}

// A flake that has landed on the nearest hill's plane lies in front of whatever it landed on.
fn nearness_of(flake: Flake, traits: Traits) -> f32 {
    let has_landed_near = layer.rank == 1u && state_of(flake) != FALLING;
    return nearness_at(select(distance_of(traits), LANDED_DISTANCE, has_landed_near));
}

// 1 right in front of the moon or the sun, and soon 0.
fn backlighting(flake: Flake) -> f32 {
    let offset = flake.position - style.moon;
    return style.has_moon / (1.0 + dot(offset, offset) * BACKLIGHT_FALLOFF);
}

// Haze dims far flakes, and those that pass the moon catch its light.
fn opacity_of(flake: Flake, traits: Traits, slot: u32) -> f32 {
    let moonlit = 1.0 + MOONLIT_GAIN * backlighting(flake) - MOONLESS_LOSS * style.has_moon;
    // Far flakes that have landed would otherwise bead the ground with a line of dots.
    let bedded = f32(layer.rank <= 1u || state_of(flake) == FALLING || kind_of(flake) == PELLET);
    let thinning = saturate(f32(i32(layer.running - slot)) / layer.fading);
    return min(flake.alpha * mix(HAZIEST, 1.0, min(traits.scale, 1.0)) * moonlit, 1.0) * bedded * thinning;
}

// From 0 to 1. Depth counts for little, as the eye cannot tell a flake beside a lamp from one some way behind it.
fn lamplight_on(flake: Flake, distance: f32) -> f32 {
    let aside = (style.lamp_x - flake.position.x) * style.lamp_distance / FOCAL_LENGTH;
    let above = (style.lamp_y - flake.position.y) * style.lamp_distance / FOCAL_LENGTH;
    let behind = LAMP_DEPTH_WEIGHT * (style.lamp_distance - distance);
    let reach = style.lamp_reach * style.lamp_reach;
    let closeness = reach / (reach + 3.0 * (aside * aside + above * above + behind * behind) + 1e-6);
    return saturate(1.3 * dot(closeness, closeness));
}

fn tint_of(flake: Flake, traits: Traits) -> vec3f {
    let choice = u32(further(traits, FOR_LOOKS).x * f32(style.tint_count));
    let tint = style.tints[min(choice, style.tint_count - 1u)].rgb;
    let daylit = mix(style.skylight, style.backlight, saturate(1.2 * backlighting(flake)));
    return tint * mix(daylit, style.lamplight, lamplight_on(flake, distance_of(traits))) * view.brightness;
}

// What is drawn for a flake. Each matrix takes a corner of the square from -1 to 1: the one to its offset from the
// flake's centre in the world, and the other to the same point on the flake's own unit circle.
struct Quad {
    to_offset: mat2x2f,
    to_spot: mat2x2f,
}

// The upright box round the ellipse that `shape` makes of the unit circle. A software renderer fills it as a rectangle,
// far faster than two triangles, as long as no varying is flat and every one is exactly linear.
fn box_round(shape: mat2x2f) -> Quad {
    let half = sqrt(shape[0] * shape[0] + shape[1] * shape[1]);
    let scale = half / determinant(shape);
    let to_spot = mat2x2f(vec2f(shape[1].y, -shape[0].y) * scale.x, vec2f(-shape[1].x, shape[0].x) * scale.y);
    return Quad(mat2x2f(half.x, 0.0, 0.0, half.y), to_spot);
}

// `origin + axes * corner`, from terms so coarse that their sum needs no rounding.
fn exactly_linear(origin: vec2f, axes: mat2x2f, corner: vec2f) -> vec2f {
    const STEPS = 65536.0;
    return (round(origin * STEPS) + round(axes[0] * STEPS) * corner.x + round(axes[1] * STEPS) * corner.y) / STEPS;
}

fn square_corner(index: u32) -> vec2f {
    return vec2f(vec2i(vec2u(index & 1u, index >> 1u))) * 2.0 - 1.0;
}

// How many times its own width a flake is drawn out along its path.
fn streak_of(flake: Flake, radius: f32) -> f32 {
    let blur = flake.velocity * (0.5 * style.streak / radius);
    return sqrt(1.0 + dot(blur, blur));
}

fn stretch_along_path(flake: Flake, streak: f32) -> mat2x2f {
    let extra = flake.velocity * ((streak - 1.0) / (dot(flake.velocity, flake.velocity) + 1e-12));
    return mat2x2f(vec2f(1.0, 0.0) + extra * flake.velocity.x, vec2f(0.0, 1.0) + extra * flake.velocity.y);
}

// The share of a pellet's height that is under the snow.
fn sunk_share(flake: Flake) -> f32 {
    let is_sinking = kind_of(flake) == PELLET && state_of(flake) == MELTING;
    return select(0.0, 1.0 - f32(timer_of(flake)) / f32(layer.sink), is_sinking);
}

// Spindrift is drawn as puffs of powder: up to this wide at the nearest hill, and faint.
const PUFF_SIZE = 0.03;
const PUFF_OPACITY = 0.2;

// Where to put the corners of a flake that is not to be drawn.
const NOWHERE = vec4f(2.0, 2.0, 0.0, 1.0);
