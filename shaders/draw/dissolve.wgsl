// Stretches one whole picture over another. The blend constant is its opacity.

@group(0) @binding(13) var smooth_sampler: sampler;
@group(0) @binding(14) var picture: texture_2d<f32>;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(picture, smooth_sampler, in.share, 0.0).rgb, 1.0);
}
