// Wood smoke: a ribbon from each chimney, which widens as it rises and lies over in the wind.
//
// Lengths are in the chimney's own metres.

import constants::{CREST_DISTANCE, FOCAL_LENGTH, SMOKE_FLOW, SMOKE_JOINTS};
import package::life::hiding::{CRISP, unhidden_at};
import package::life::present::{present, wind_before};
import package::shared::grain::grain;
import package::shared::light::{light, low_sunshine};
import package::shared::painted::nearness_at;
import package::shared::sky::vignette;
import package::shared::tone::tone;
import package::shared::view::{project, ramp, to_clip, view};

struct Chimney {
    @builtin(vertex_index) corner: u32,
    // Its mouth, and its scale.
    @location(0) mouth: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    // Where in the grain, and how far from the ribbon's middle, -1 to 1.
    @location(0) spot: vec3f,
    // Its colour in the light, and its opacity.
    @location(1) lit: vec4f,
    // Its colour in its own shade, and its nearness.
    @location(2) shaded: vec4f,
}

const LENGTH = 13.0;
// Metres a second, upwards.
const RISE = 1.0;
// Metres a second for a world unit a second, which is how the flakes at the nearest hill feel the wind.
const WIND_SPEED = CREST_DISTANCE / FOCAL_LENGTH;
// The grain's repeats in a metre.
const GRAIN_SCALE = SMOKE_FLOW / RISE;
// Its half width at the mouth, and what that gains in a metre.
const MOUTH_RADIUS = 0.34;
const WIDENING = 0.135;
// How far it curls aside, how soon it starts to, and how much more for each metre.
const CURL = 0.4;
const CURL_ONSET = 0.45;
const CURL_GROWTH = 0.08;
// The share of its thickness that it loses in a metre.
const THINNING = 0.11;
// The share of its length from which it fades away.
const FADES_FROM = 0.45;
// It is drawn at this share of the chimney's distance, and so in front of the roof.
const IN_FRONT = 0.97;

// The way that smoke has gone, this far along. It has been in every wind since it left the chimney.
fn heading(along: f32) -> vec2f {
    let age = along / RISE;
    let wind = (wind_before(0.1 * age) + wind_before(0.4 * age) + wind_before(0.8 * age)) / 3.0;
    // It leaves hot, and cools.
    let buoyancy = 0.9 + 3.0 / (1.0 + along);
    return normalize(vec2f(wind * WIND_SPEED, RISE * buoyancy));
}

@vertex
fn vertex(chimney: Chimney) -> Point {
    let share = f32(chimney.corner >> 1u) / SMOKE_JOINTS;
    let side = f32(chimney.corner & 1u) * 2.0 - 1.0;
    // The joints crowd together at the mouth, where it bends most.
    let along = LENGTH * share * (0.4 + 0.6 * share);
    let way = heading(along);
    let flowed = vec2f(GRAIN_SCALE * along, chimney.mouth.x) - present.smoke_shift;
    let curl = CURL * grain(flowed).z * (1.0 - exp(-CURL_ONSET * along)) * (1.0 + CURL_GROWTH * along);
    let half_width = MOUTH_RADIUS + WIDENING * along;
    let offset = way * along + vec2f(way.y, -way.x) * (curl + side * half_width);
    let point = project(chimney.mouth.xyz + vec3f(offset * chimney.mouth.w, 0.0));

    // It is paler than snow on one side and darker on the other, and so shows against anything.
    let grey = mix(light.mist, vec3f(light.mist.g), 0.4) * vignette(point);
    let lit = tone(2.0 * grey + 0.4 * low_sunshine()) * view.brightness;
    let shaded = tone(0.6 * grey) * view.brightness;
    let leaving_the_mouth = ramp(-0.02, 0.04, share);
    let thickness = exp(-THINNING * along) * ramp(1.0, FADES_FROM, share) * leaving_the_mouth;
    let opacity = thickness * present.has_land / (1.0 + light.haziness * chimney.mouth.z);
    let spot = vec3f(flowed + vec2f(0.0, GRAIN_SCALE * side * half_width), side);
    return Point(to_clip(point), spot, vec4f(lit, opacity), vec4f(shaded, nearness_at(IN_FRONT * chimney.mouth.z)));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let billow = grain(in.spot.xy);
    let inside = 1.0 - in.spot.z * in.spot.z;
    let tatters = 0.27 * billow.x + 0.08 * billow.y;
    let thickness = saturate(0.75 * inside + tatters) * inside;
    let sunward = in.spot.z * sign(light.to_sun.x);
    let lighting = saturate(0.6 + 0.7 * sunward + 0.2 * billow.x);
    let color = mix(in.shaded.rgb, in.lit.rgb, lighting);
    return vec4f(color, 1.0) * in.lit.a * thickness * unhidden_at(in.clip.xy, in.shaded.a, CRISP);
}
