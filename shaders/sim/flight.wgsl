// How flakes and pellets move through the air, and what a life is made of.

import constants::{MARGIN, TICK};
import package::shared::air::now;
import package::shared::flake::{CREATED, FALLING, MELTED, MELTING, PELLET, SNOW};
import package::shared::flake::{SPINDRIFT, Flake, Traits, kind_of, state_of, timer_of};
import package::shared::ground::{column_at, ledge_under, world_span};
import package::shared::layer::layer;
import package::shared::noise::{TURN, bytes, hash, hash2, unit, wave};

var<storage, read_write> flakes: array<Flake>;

// The share of the difference between its velocity and the air's that a flake makes up in a tick.
const DRAG = 0.06;
const PELLET_DRAG = 0.01;
// Pellets are heavy, and take on only this much of the wind.
const PELLET_RESPONSE = 0.4;
// In ticks.
const SPINDRIFT_FADE = 20.0;

// Whether the emitter lets this slot launch. Multiples of the golden ratio spread any share evenly over the slots.
fn may_launch(slot: u32) -> bool {
    return unit(slot * 0x9e3779b9u) < now.intensity;
}

fn launch_x(traits: Traits) -> f32 {
    return unit(hash2(traits.bits, 1u)) * world_span() - MARGIN;
}

fn launch_kind(traits: Traits) -> u32 {
    return select(SNOW, PELLET, unit(hash2(traits.bits, 2u)) < now.pellets);
}

// The sway's share of the velocity in the tick that ends at `age`. Summed over ticks it is a cosine too.
fn sway_velocity(traits: Traits, age: u32) -> f32 {
    let radians_a_second = f32(i32(traits.sway_rate)) * (TURN / 4294967296.0 / TICK);
    return traits.sway * radians_a_second * wave(traits.bits * 0x2c1b3c6du + age * traits.sway_rate);
}

// The velocity of something that has long been in steady air.
fn cruising_velocity(traits: Traits, kind: u32, wind: vec2f, age: u32) -> vec2f {
    if kind == PELLET {
        let sideways = wind.x * traits.wind_response * PELLET_RESPONSE;
        return within_top_speed(traits, vec2f(sideways, -layer.top_speed * traits.pace));
    }
    return wind * traits.wind_response + vec2f(sway_velocity(traits, age), -traits.speed);
}

fn within_top_speed(traits: Traits, velocity: vec2f) -> vec2f {
    return velocity * min(1.0, layer.top_speed * traits.pace * inverseSqrt(dot(velocity, velocity) + 1e-12));
}

// The velocity for the next tick: drag pulls a flake towards the air's speed, and it sways on top of that.
fn flake_velocity(flake: Flake, traits: Traits, wind: vec2f) -> vec2f {
    // Drag smooths the jitter's white noise down to about a tenth.
    let jitter = (bytes(hash(traits.bits + timer_of(flake))).xy - 0.5) * (20.0 * layer.jitter * traits.pace);
    let carried = wind * traits.wind_response + jitter - vec2f(0.0, traits.speed);
    let unswayed = flake.velocity - vec2f(sway_velocity(traits, timer_of(flake)), 0.0);
    return mix(unswayed, carried, DRAG) + vec2f(sway_velocity(traits, timer_of(flake) + 1u), 0.0);
}

fn pellet_velocity(flake: Flake, traits: Traits, wind: vec2f) -> vec2f {
    let across = mix(flake.velocity.x, wind.x * traits.wind_response * PELLET_RESPONSE, PELLET_DRAG);
    return within_top_speed(traits, vec2f(across, flake.velocity.y - layer.gravity * traits.pace * TICK));
}

fn melt_ticks(kind: u32) -> u32 {
    return select(layer.melt, layer.sink, kind == PELLET);
}

// A pellet touches the ground with its rim, and a flake with its centre.
fn radius_of(flake: Flake, traits: Traits) -> f32 {
    return select(0.0, traits.pellet_radius, kind_of(flake) == PELLET);
}

// Spindrift fades in as it lifts off, and a melting flake fades out. A pellet stays solid as it sinks.
fn alpha_of(flake: Flake, traits: Traits) -> f32 {
    let ticks = f32(i32(timer_of(flake)));
    let is_spindrift = (state_of(flake) == FALLING) & (kind_of(flake) == SPINDRIFT);
    let lifting = select(1.0, min(ticks / SPINDRIFT_FADE, 1.0), is_spindrift);
    let is_fading = (state_of(flake) == MELTING) & (kind_of(flake) != PELLET);
    let melting = select(1.0, min(ticks / f32(i32(layer.melt)), 1.0), is_fading);
    return select(traits.opacity * lifting * melting, 0.0, (state_of(flake) == CREATED) | (state_of(flake) == MELTED));
}

// The ledge that a flake is over.
fn ledge_of(flake: Flake, traits: Traits) -> u32 {
    return ledge_under(column_at(flake.position.x), flake.position.y + traits.to_outline.y);
}
