// The tone curve, from linear light to what the screen shows, and back. `render/tone.rs` has the way back too.

import constants::{CONTRAST, EXPOSURE, WHITEST};

// `pow` is undefined at 0.
const LEAST_LIGHT = vec3f(1e-9);

fn to_srgb(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(linear, LEAST_LIGHT), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, 12.92 * linear, linear < vec3f(0.0031308));
}

fn from_srgb(shown: vec3f) -> vec3f {
    return select(pow((shown + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown < vec3f(0.04045));
}

fn tone(light: vec3f) -> vec3f {
    return to_srgb(1.0 - exp(-EXPOSURE * pow(max(light, LEAST_LIGHT), vec3f(CONTRAST))));
}

fn untone(shown: vec3f) -> vec3f {
    let stopped = -log(1.0 - min(from_srgb(shown), vec3f(WHITEST)));
    return pow(max(stopped / EXPOSURE, LEAST_LIGHT), vec3f(1.0 / CONTRAST));
}
