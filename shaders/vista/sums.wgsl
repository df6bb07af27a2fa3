// The sums of a strip's samples. A mean that took in one sample at a time would lose the last ones to rounding.

struct Sums {
    // The bits of four floats, as floats of this size cannot be drawn everywhere.
    @location(0) light: vec4u,
    // In steps of 1 / NEARNESS_STEPS.
    @location(1) nearness: vec4u,
}

var light_sums: texture_2d<u32>;
var nearness_sums: texture_2d<u32>;

fn summed_light(texel: vec2i) -> vec4f {
    return bitcast<vec4f>(textureLoad(light_sums, texel, 0));
}
