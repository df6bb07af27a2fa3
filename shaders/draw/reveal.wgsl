// Lays the backdrop as it was over the new one, and lets it go as mist lifts: from the nearest land to the farthest.

@group(0) @binding(14) var before: texture_2d<f32>;
@group(0) @binding(15) var nearness: texture_2d<f32>;
@group(0) @binding(27) var<uniform> progress: f32;

// The share of the time by which the farthest land lags behind the nearest.
const LAG = 0.45;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let here = textureLoad(nearness, vec2i(fragment.xy), 0);
    let start = LAG * (1.0 - max(here.r, here.g));
    let left = 1.0 - smoothstep(0.0, 1.0 - LAG, progress - start);
    return vec4f(textureLoad(before, vec2i(fragment.xy), 0).rgb, 1.0) * left;
}
