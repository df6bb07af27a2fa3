// Noise that repeats after 1, with a standard deviation of 1. x is like cloud, y rough, z smooth and w very rough.

var grain_map: texture_2d<f32>;
var tiling_sampler: sampler;

fn grain(spot: vec2f) -> vec4f {
    return textureSampleLevel(grain_map, tiling_sampler, spot, 0.0);
}
