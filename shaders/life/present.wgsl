// The moment that a frame shows. Whatever grows with the clock has been wrapped, so it never loses precision.

import constants::GUST_SECONDS;
import package::shared::gust::gusting;
import package::shared::noise::{TURN, Phase};
import package::shared::sky::sky;

struct Present {
    gust_time: Phase,
    aurora_time: Phase,
    // Where the moon or the sun has got to.
    moon: vec2f,
    // How far the clouds have been blown along their sheet, and how far they have churned.
    cloud_shift: vec2f,
    // The same for the mist and the smoke, in repeats of the grain.
    mist_shift: vec2f,
    smoke_shift: vec2f,
    // The trees' swaying and their boughs' trembling, as `wave` takes them.
    stir_phases: vec2u,
    // The same for the shade that passes over the land.
    passing_phase: u32,
    // From 0 at new moon, through 0.5 at full, to 1.
    moon_phase: f32,
    clouds: f32,
    // How much thicker the clouds are to the right than to the left.
    cloud_lean: f32,
    wind: f32,
    gusts: f32,
    wind_seed: u32,
    // Whether the land is in the painting, and how freely its trees stir.
    has_land: f32,
    stirring: f32,
    // The share of the moonlight, sunlight and lamplight that the passing shade takes at its deepest.
    deepest_passing: f32,
}

var<uniform> present: Present;

// The wind as it was some seconds ago.
fn wind_before(seconds: f32) -> f32 {
    let time = present.gust_time.fraction - seconds / GUST_SECONDS;
    let then = Phase(present.gust_time.whole + bitcast<u32>(i32(floor(time))), fract(time));
    return gusting(present.wind, present.gusts, present.wind_seed, then);
}

// A thin moon lights the air and the water less, though the land keeps its light.
fn moon_fullness() -> f32 {
    const WANING = 0.56;
    let thinness = (0.5 + 0.5 * cos(TURN * present.moon_phase)) * f32(sky.moon_detail > 0.0);
    return 1.0 - WANING * thinness;
}
