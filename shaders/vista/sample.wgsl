// One sample of one upright strip of the picture, with the lamps that can show in it.

import constants::MOST_LAMPS;
import package::shared::noise::{bytes, hash2};
import package::shared::view::{point_at, share_at};

struct Lamp {
    position: vec3f,
    power: f32,
    // The metres past which its light dies away quickly.
    reach: f32,
    is_last: u32,
}

struct Sample {
    // The size of the whole picture, and of the strip.
    pixels: vec2f,
    strip_width: f32,
    strip_left: f32,
    // Pixels from the centre of each.
    jitter: vec2f,
    index: f32,
    // There is at least one, and it says which is the last. Were a count to end the loops over them, Mesa's
    // software driver would compile the shaders again for every strip.
    lamps: array<Lamp, MOST_LAMPS>,
}

var<uniform> this_sample: Sample;

// What a pixel shows.
const SKY = 0.0;
const SNOW = 1.0;
const MOUNTAIN = 2.0;
// Water or ice.
const MIRROR = 3.0;
const THING = 4.0;
// The depth that stands for a material is its number over this, which every driver computes exactly.
const MATERIAL_DEPTHS = 8.0;
const SKY_DISTANCE = 30000.0;

fn sampled_point(in_strip: vec2f) -> vec2f {
    return point_at((in_strip + vec2f(this_sample.strip_left, 0.0) + this_sample.jitter) / this_sample.pixels);
}

fn to_strip(point: vec2f) -> vec2f {
    return share_at(point) * this_sample.pixels - vec2f(this_sample.strip_left, 0.0) - this_sample.jitter;
}

// Four numbers from 0 to 1. Those of one pixel spread evenly as its samples go by.
fn sample_random(in_strip: vec2f, purpose: u32) -> vec4f {
    const STRIDES = vec4f(0.618034, 0.414214, 0.732051, 0.302776);
    let bits = hash2(u32(in_strip.x + this_sample.strip_left) + (purpose << 16u), u32(in_strip.y));
    return fract(bytes(bits) + this_sample.index * STRIDES);
}
