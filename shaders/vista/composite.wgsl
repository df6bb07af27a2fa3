// Turns the scene's light into the picture that the screen shows.

import constants::FOCAL_LENGTH;
import package::shared::canvas::{Canvas, vertex};
import package::shared::grain::grain;
import package::shared::light::light;
import package::shared::painted::{is_water, water_spot_at};
import package::shared::photo::smooth_sampler;
import package::shared::sky::sky;
import package::shared::tone::tone;
import package::shared::view::{dither, point_at, squared, view};
import package::vista::scene::{land_at, over_sky};

// Alpha is the light that dazzles.
var bloom: texture_2d<f32>;
var land_nearness: texture_2d<f32>;

// Against the sea's.
override RIPPLE: f32;

const BLOOM = 0.11;
const DAZZLE = 0.3;
// How many metres ripples of two sizes bend a reflection sideways, and the grain's repeats in a metre for each.
const WOBBLE = vec2f(0.055, 0.04);
const WOBBLE_SCALES = vec4f(0.03, 0.04, 0.07, 0.17);
// In metres.
const SMEAR = 0.075;
const SMEAR_TAPS = 5.0;

fn is_water_at(share: vec2f) -> bool {
    return is_water(point_at(share), textureSampleLevel(land_nearness, smooth_sampler, share, 0.0));
}

// A strip cannot see its neighbours, so reflections are bent sideways here, and smeared where the water is steep.
fn rippled(share: vec2f) -> vec4f {
    if RIPPLE == 0.0 || !is_water_at(share) {
        return land_at(share);
    }
    let spot = water_spot_at(point_at(share));
    let bend = dot(WOBBLE, vec2f(grain(spot * WOBBLE_SCALES.xy).z, grain(spot * WOBBLE_SCALES.zw).z));
    let smear = SMEAR * min(0.5 + squared(grain(spot * WOBBLE_SCALES.zw + 0.5).z), 3.0);
    var sum = vec4f(0.0);
    for (var tap = 0.5; tap < SMEAR_TAPS; tap += 1.0) {
        let aside = RIPPLE * (bend + smear * (2.0 * tap / SMEAR_TAPS - 1.0));
        let bent = share + vec2f(aside * FOCAL_LENGTH / spot.y / view.width, 0.0);
        sum += land_at(select(share, bent, is_water_at(bent)));
    }
    return sum / SMEAR_TAPS;
}

// Four taps round off the corners that one would show.
fn bloom_at(share: vec2f) -> vec4f {
    let half_texel = 0.5 / vec2f(textureDimensions(bloom));
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(bloom, smooth_sampler, share + corner * half_texel, 0.0);
    }
    return sum / 4.0;
}

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let land = rippled(in.share);
    let scene = over_sky(land, in.share);
    let glow = bloom_at(in.share);
    let halo = DAZZLE * glow.a * light.lamp;
    let bloomed = mix(scene.rgb, glow.rgb, BLOOM * max(land.a, 1.0 - sky.is_verbatim)) + halo;
    // The brightest lights run to white.
    let glare = 0.04 * land.a * max(max(max(bloomed.r, bloomed.g), bloomed.b) - 1.0, 0.0);
    let shown = tone(bloomed + glare) * view.brightness + dither(in.fragment.xy);
    return vec4f(shown, scene.a);
}
