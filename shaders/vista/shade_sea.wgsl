// Dark open water. Swells bend what it mirrors, and ripples too fine to see draw each light out into a long streak.

import package::shared::grain::grain;
import package::shared::light::{light, low_sunshine};
import package::shared::view::{ramp, squared};
import package::vista::mirror::{last_row_of, lit_at, mirrorable_at, vertex, with_reflection};
import package::vista::sample::SKY_DISTANCE;
import package::vista::shade::{Pixel, pixel_at, seen_through_air};

const DEEP = vec3f(0.008, 0.03, 0.042);
const WATER_TINT = vec4f(0.8, 0.95, 1.0, 1.0);
// The share of light that it mirrors at a glancing angle, and at a steep one.
const MIRRORING = vec2f(0.62, 0.24);
// A lamp is far brighter than the screen can show, and its reflection says so.
const LAMP_GAIN = 4.0;
// Against a window.
const BRIGHTEST = 6.0;
// The grain's repeats in a metre, and the slope that each adds to a mirrored ray.
const SWELL_SCALE = vec2f(0.011, 0.03);
const SWELL_SLOPE = 0.009;
const RIPPLE_SCALE = vec2f(0.06, 0.17);
const RIPPLE_SLOPE = 0.036;
// Breezes ruffle it in long bands.
const BREEZE_SCALE = vec2f(0.0005, 0.0035);
// How far rays stray in a calm, and in a breeze.
const ROUGHNESS = vec2f(0.04, 0.06);
const SEARCH_STEPS = 14.0;
const RAYS = 10.0;
// Things within this factor of one distance count as one layer.
const LAYER = 1.1;

// The distances of up to three things that stand in this column, nearest first, within the reach of any ray.
fn layers_over(fragment: vec2f, here: Pixel, highest_row: f32) -> vec3f {
    let start = here.position.z;
    var layers = vec3f(SKY_DISTANCE);
    for (var step = 0.0; step < SEARCH_STEPS; step += 1.0) {
        let taken = (step + here.random.w) / SEARCH_STEPS;
        // Steps are short at first, where boats and stilts are.
        let along = taken * (0.4 + 0.6 * taken);
        let distance = mirrorable_at(i32(fragment.x), mix(fragment.y, highest_row, along), 0.0);
        let is_known = any(abs(distance / layers - 1.0) < vec3f(LAYER - 1.0));
        let found = select(SKY_DISTANCE, distance, (distance > 0.97 * start) & !is_known);
        layers = min(layers, max(vec3f(0.0, layers.xy), vec3f(found)));
    }
    return layers;
}

// A lamp's light is told from all else by how bright and how orange it is.
fn brightened(seen: vec4f) -> vec4f {
    let is_lamplight = ramp(0.3, 0.9, seen.r - 2.0 * seen.b) * ramp(0.15, 0.3, seen.g / max(seen.r, 1e-3));
    let in_sunshine = 1.6 * squared(low_sunshine().g * light.to_sun.y);
    let lamplight = min(seen.rgb * LAMP_GAIN / (1.0 + in_sunshine), BRIGHTEST * light.window);
    return vec4f(seen.rgb + is_lamplight * lamplight, seen.a);
}

// Many rays share one search.
fn reflection(fragment: vec2f, here: Pixel, climb: f32, roughness: f32) -> vec4f {
    let column = i32(fragment.x);
    let start = here.position.z;
    let layers = layers_over(fragment, here, last_row_of(climb + roughness));
    let alongs = max(1.0 - start / layers, vec3f(0.0));
    // What is hidden from the eye has to be guessed.
    var sum = 0.05 * vec4f(0.2 * light.haze, 0.95);
    var weights = 0.05;
    for (var ray = 0.0; ray < RAYS; ray += 1.0) {
        // Most rays stray a little, and a few a long way.
        let straying = 2.0 * (ray + here.random.z) / RAYS - 1.0;
        let strayed = climb + roughness * straying * (0.5 + 3.0 * squared(squared(straying)));
        let last_row = last_row_of(max(abs(strayed), 0.003));
        let rows = mix(vec3f(fragment.y - 1.5), vec3f(last_row), alongs);
        let met = vec3f(
            mirrorable_at(column, rows.x, 0.0),
            mirrorable_at(column, rows.y, 0.0),
            mirrorable_at(column, rows.z, 0.0),
        );
        let hits = (met > layers / LAYER) & (met < layers * LAYER * LAYER);
        let row = select(select(select(last_row, rows.z, hits.z), rows.y, hits.y), rows.x, hits.x);
        let weight = f32(any(hits) | (mirrorable_at(column, row, 0.0) > 3.0 * start));
        sum += weight * brightened(lit_at(column, row));
        weights += weight;
    }
    return sum / weights;
}

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let here = pixel_at(fragment.xy);
    let spot = here.position.xz;
    let breeze = ramp(0.2, 1.6, grain(spot * BREEZE_SCALE).x + 0.8 * ramp(90.0, 500.0, spot.y));
    let swell = grain((spot + vec2f(0.0, 0.12 * spot.x)) * SWELL_SCALE).z;
    let ripple = grain((spot - vec2f(0.0, 0.1 * spot.x)) * RIPPLE_SCALE).z;
    let tilt = SWELL_SLOPE * swell + RIPPLE_SLOPE * ripple * (0.7 + 0.6 * breeze);
    // From far off one sees only the sides of the waves that face the eye.
    let climb = -here.sight.y + tilt + 0.03 * breeze;
    let mirrored = reflection(fragment.xy, here, climb, mix(ROUGHNESS.x, ROUGHNESS.y, breeze));
    let mirroring = mix(MIRRORING.x, MIRRORING.y, ramp(-0.05, 0.26, -here.sight.y + 1.2 * tilt));
    return seen_through_air(with_reflection(DEEP * light.ambient, mirrored * WATER_TINT, mirroring), here);
}
