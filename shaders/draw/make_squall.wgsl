// Draws the squall small: its colour as it is shown, and in alpha how thick it is, from 0 to 1.

import package::draw::squall::squall;
import package::shared::canvas::{Canvas, vertex};
import package::shared::light::light;
import package::shared::noise::noise;
import package::shared::sky::{bare_sky, sky, vignette};
import package::shared::tone::tone;
import package::shared::view::{point_at, ramp, view};

// Curtains of snow hang this far sideways for each unit that they fall.
const SLANT = 0.55;
// For the broad billows, the curtains in them and their fine streaks: the noise's cells in a world unit, across the
// fall and along it, and the world units that each moves in a second.
const BILLOW_CELLS = vec2f(1.5, 2.1);
const CURTAIN_CELLS = vec2f(4.6, 1.7);
const STREAK_CELLS = vec2f(13.0, 3.2);
const BILLOW_SPEED = vec2f(0.07, 0.01);
const CURTAIN_SPEED = vec2f(0.11, 0.09);
const STREAK_SPEED = vec2f(0.16, 0.2);
const WEIGHTS = vec3f(0.58, 0.3, 0.12);

// How much of the clear sky's colour it has, how much thick snow brightens it, and how dark it is overhead.
const SKYLIGHT = 0.35;
const CONTRAST_OF_BILLOWS = 0.42;
const OVERHEAD = 0.55;
// The moon or the sun glows through it: this brightly, and dying away at this rate.
const GLOW = 1.2;
const GLOW_FALLOFF = 3.4;

// From -1 to 1.
fn thickness_at(point: vec2f) -> f32 {
    let upright = vec2f(point.x * squall.downwind, -point.y);
    let billow = noise(view.seed, (upright - BILLOW_SPEED * squall.seconds) * BILLOW_CELLS).x;
    // The billows bend the curtains, which would otherwise be ruled.
    let slanted = upright - vec2f(SLANT * upright.y + 0.06 * billow, 0.0);
    let curtain = noise(view.seed + 1u, (slanted - CURTAIN_SPEED * squall.seconds) * CURTAIN_CELLS).x;
    let streak = noise(view.seed + 2u, (slanted - STREAK_SPEED * squall.seconds) * STREAK_CELLS).x;
    return dot(WEIGHTS, vec3f(billow, curtain, streak));
}

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let point = point_at(in.share);
    let thickness = thickness_at(point);
    let snowy_air = mix(light.mist, light.shaded_snow, 0.5) * mix(1.0, OVERHEAD, ramp(0.3, 1.1, point.y));
    let glow = GLOW * sky.halo * exp(-GLOW_FALLOFF * distance(point, sky.moon));
    let color = (mix(snowy_air, bare_sky(point), SKYLIGHT) + glow) * (1.0 + CONTRAST_OF_BILLOWS * thickness);
    return vec4f(tone(color * vignette(point)) * view.brightness, 0.5 + 0.5 * thickness);
}
