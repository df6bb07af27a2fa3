// A flake, and the traits that it rolls. Traits are hashed afresh when needed, which is cheaper than
// storing them.

import constants::LEAST_PACE;
import package::shared::layer::layer;
import package::shared::noise::{bytes, hash, hash2};

struct Flake {
    position: vec2f,
    // World units a second, over the last tick.
    velocity: vec2f,
    // State in the low bits, then kind, then a timer: the ticks of flight while it falls, and else the ticks left.
    status: u32,
    // How many ticks it flew, once it has landed.
    flight: u32,
    // How many lives the slot has had.
    generation: u32,
    alpha: f32,
}

const CREATED = 0u;
const FALLING = 1u;
const FALLEN = 2u;
const MELTING = 3u;
const MELTED = 4u;

const SNOW = 0u;
const PELLET = 8u;
const SPINDRIFT = 16u;

const ONE_TICK = 256u;

fn state_of(flake: Flake) -> u32 {
    return flake.status & 7u;
}

fn kind_of(flake: Flake) -> u32 {
    return flake.status & (PELLET | SPINDRIFT);
}

fn timer_of(flake: Flake) -> u32 {
    return flake.status >> 8u;
}

fn status(state: u32, kind: u32, ticks: u32) -> u32 {
    return state | kind | (max(ticks, 1u) << 8u);
}

struct Traits {
    // The hash from which any further trait is drawn.
    bits: u32,
    // How large it looks, and how fast, beside a flake at the nearest hill.
    scale: f32,
    pace: f32,
    size: f32,
    pellet_radius: f32,
    speed: f32,
    wind_response: f32,
    opacity: f32,
    sway: f32,
    // The sway's phase advances by this each tick.
    sway_rate: u32,
    // From where it is to where the ground's outline is met.
    to_outline: vec2f,
}

fn roll(slot: u32, generation: u32) -> Traits {
    let bits = hash2(hash(layer.seed + slot), generation);
    let first = bytes(bits);
    let second = bytes(hash(bits));
    var traits: Traits;
    traits.bits = bits;
    // There is more air far away, and so more flakes.
    traits.scale = mix(layer.scales.x, layer.scales.y, first.x * first.x * select(1.0, first.x, layer.rank == 0u));
    traits.to_outline = vec2f(0.0, layer.slope_drop * first.x);
    traits.pace = mix(traits.scale, 1.0, LEAST_PACE);
    traits.speed = mix(layer.speed.x, layer.speed.y, first.y) * traits.pace;
    traits.wind_response = mix(layer.wind_response.x, layer.wind_response.y, first.z) * traits.pace;

    let cubed = first.w * first.w * first.w;
    let bigness = mix(first.w, cubed * cubed * first.w, layer.size_bias);
    // The largest flakes shrink faster than distance alone would have it, which keeps far snow fine.
    let largest = layer.size.y * min(traits.scale * traits.scale, sqrt(traits.scale));
    let smallest = max(layer.size.x * traits.scale, layer.smallest);
    let is_dust = slot >= layer.full_flakes;
    traits.size = select(mix(smallest, max(largest, smallest), bigness), layer.dust_size, is_dust);
    let pellet_size = mix(layer.pellet_size.x, layer.pellet_size.y, first.w) * traits.scale;
    traits.pellet_radius = 0.5 * select(pellet_size, layer.dust_size, is_dust);

    traits.opacity = mix(layer.opacity.x, layer.opacity.y, second.x);
    traits.sway = mix(layer.sway.x, layer.sway.y, second.y) * traits.scale;
    traits.sway_rate = u32(i32(4294967296.0 / mix(layer.sway_period.x, layer.sway_period.y, second.z)));
    return traits;
}

// Further uniform numbers for a flake, four for each `purpose`.
fn further(traits: Traits, purpose: u32) -> vec4f {
    return bytes(hash2(traits.bits, purpose));
}
