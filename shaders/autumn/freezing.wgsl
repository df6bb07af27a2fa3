// A lake before it has frozen, and the ice that grows out from its shore in plates.

import package::autumn::season::Lie;
import package::shared::grain::grain;
import package::shared::view::ramp;

// The share of light that it mirrors at a glancing angle, and at a steep one.
const WATER_MIRRORING = vec2f(0.74, 0.17);
const DEEP_WATER = vec3f(0.004, 0.012, 0.014);
const SHALLOW_WATER = vec3f(0.06, 0.04, 0.015);

// `depth` is the water's, in metres.
fn freezing_at(position: vec3f, depth: f32) -> Lie {
    let plates = grain(vec2f(position.x + 0.4 * position.z, 1.6 * position.z) * 0.0013);
    let out = saturate(depth / 1.6);
    let arrival = 0.27 + out * (0.2 + 0.2 * out) + (0.04 + 0.04 * out) * plates.x + 0.025 * plates.y;
    return Lie(clamp(arrival, 0.1, 0.8), 0.01);
}

// New ice is grey with flakes, until the wind sweeps them into streaks. `swept` is how bare it will be.
fn streaking_after(freezing: Lie, swept: f32) -> Lie {
    return Lie(freezing.arrival + 0.02 + 0.13 * swept, 0.05);
}

// Lanes of wind ruffle the open water: a slope to add to a mirrored ray, and how much more the rays stray.
fn ruffling_at(position: vec3f) -> vec2f {
    let breeze = ramp(0.2, 1.4, grain(position.xz * vec2f(0.0007, 0.004)).x);
    let wavelets = grain(position.xz * vec2f(0.02, 0.075)).y;
    return vec2f(wavelets * (0.0035 + 0.008 * breeze) + 0.02 * breeze, 0.04 * breeze);
}
