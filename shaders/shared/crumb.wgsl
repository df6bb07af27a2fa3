// A crumb of a pile of snow that has lost its footing. It falls, and fades.

import constants::SHEDDING_SECONDS;
import package::shared::noise::{bytes, hash};
import package::shared::view::{ramp, to_clip};

// In world units and seconds.
const CRUMB_GRAVITY = 0.55;
const CRUMB_SCATTER = 0.035;
// The most seconds that one hangs on.
const CRUMB_CLINGING = 0.25;
// Its radius against the pile's depth, at the least and at the most.
const CRUMB_SIZE = vec2f(0.12, 0.42);

struct Crumb {
    @builtin(position) clip: vec4f,
    // On its unit circle.
    @location(0) spot: vec2f,
    @location(1) opacity: f32,
}

// One of the four corners of a crumb, so many seconds after a pile of this depth gave way at `foot`.
fn crumb(corner: u32, name: u32, foot: vec2f, depth: f32, seconds: f32) -> Crumb {
    let chance = bytes(hash(name));
    let age = max(seconds - CRUMB_CLINGING * chance.x, 0.0);
    let radius = depth * mix(CRUMB_SIZE.x, CRUMB_SIZE.y, chance.y * chance.y);
    let start = foot + vec2f(0.0, mix(radius, depth - radius, chance.z));
    let aside = CRUMB_SCATTER * (2.0 * chance.w - 1.0) * age;
    let down = 0.5 * CRUMB_GRAVITY * mix(0.35, 1.0, chance.y) * age * age;
    let spot = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let opacity = ramp(SHEDDING_SECONDS, 0.25 * SHEDDING_SECONDS, seconds);
    return Crumb(to_clip(start + vec2f(aside, -down) + spot * radius), spot, opacity);
}

fn crumb_alpha(in: Crumb) -> f32 {
    return ramp(1.0, 0.75, length(in.spot)) * in.opacity;
}
