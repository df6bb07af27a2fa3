// The weather of this tick, and the fields of the air that follow from it.

import constants::VEIL_PERIOD;
import package::shared::ground::{hill_slope, world_span};
import package::shared::gust::gusting;
import package::shared::layer::layer;
import package::shared::noise::{Phase, cell_noise};

struct Moment {
    gust_time: Phase,
    eddy_time: Phase,
    veil_time: Phase,
    // Wraps, and only ever feeds hashes and counters.
    tick: u32,
    // The share of the slots that launch a flake.
    intensity: f32,
    // The steady wind and the strength of its gusts, in world units a second.
    wind: f32,
    gusts: f32,
    // The share of new flakes that are pellets.
    pellets: f32,
    // The share of the depth that is lost in a minute.
    thaw: f32,
    // The shares of their cover that the hill and all else can hold so early in the winter.
    holding: vec2f,
}

var<uniform> now: Moment;

// Noise with cells of about `cell_width` that joins up where flakes wrap, so that neither side gains or loses snow.
// `x` is counted in world units and `row` in cells.
fn ring_noise(seed: u32, x: f32, cell_width: f32, row: u32, within_row: f32) -> vec3f {
    let cells = max(round(world_span() / cell_width), 1.0);
    let place = min(fract(x / world_span()) * cells, cells - 0.001);
    let column = u32(place);
    let next_column = select(column + 1u, 0u, f32(column) + 1.5 > cells);
    let sample = cell_noise(seed, vec2u(column, next_column), row, vec2f(fract(place), within_row));
    return vec3f(sample.x, sample.y * cells * cell_width / world_span(), sample.z);
}

fn broad_wind() -> f32 {
    return gusting(now.wind, now.gusts, layer.wind_seed, now.gust_time);
}

fn wind_at(x: f32) -> f32 {
    // The share of the gusts that differs from place to place, and over what width.
    const LOCAL_SHARE = 0.3;
    const GUST_WIDTH = 0.9;
    let local = ring_noise(layer.wind_seed + 1u, x, GUST_WIDTH, now.gust_time.whole, now.gust_time.fraction).x;
    return broad_wind() + LOCAL_SHARE * now.gusts * local;
}

// The chance that the cloud lets a flake go at `x`, `ticks_ago` before now. Its thick parts fall as veils.
fn cloud_at(x: f32, ticks_ago: f32) -> f32 {
    const VEIL_WIDTH = 0.11;
    let time = now.veil_time.fraction - ticks_ago / VEIL_PERIOD;
    let row = now.veil_time.whole + bitcast<u32>(i32(floor(time)));
    let thickness = ring_noise(layer.seed, x, VEIL_WIDTH, row, fract(time)).x;
    return 1.0 - layer.veils * smoothstep(-0.55, 0.25, thickness);
}

// How hard the wind scours the hill at `x`, 0 to 1: most on windward slopes and crests, and hardly at all behind them.
fn exposure(x: f32, wind: f32) -> f32 {
    // The slope that counts lies this far upwind, and is sheltered or bare from these steepnesses on.
    const FETCH = 0.13;
    const SLOPES = vec2f(-0.12, 0.1);
    let downwind = select(-1.0, 1.0, wind > 0.0);
    return smoothstep(SLOPES.x, SLOPES.y, downwind * hill_slope(x - downwind * FETCH, 0.04));
}

// How much snow a strong gust lifts off the hill at `x`, 0 to 1.
fn lift_at(x: f32, wind: f32) -> f32 {
    // Snow starts to lift in this wind, and lifts fully in that.
    const LIFTING_WINDS = vec2f(0.14, 0.45);
    const CREST_REACH = 0.05;
    let bend = hill_slope(x - CREST_REACH, CREST_REACH) - hill_slope(x + CREST_REACH, CREST_REACH);
    let crest = smoothstep(-0.01, 0.07, bend);
    return now.holding.x * layer.blow_off * smoothstep(LIFTING_WINDS.x, LIFTING_WINDS.y, abs(wind)) * crest;
}
