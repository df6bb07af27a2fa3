// Brings a draft's nearness to the size of the screen.

@group(0) @binding(13) var smooth_sampler: sampler;
@group(0) @binding(15) var land_nearness: texture_2d<f32>;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    return textureSampleLevel(land_nearness, smooth_sampler, in.share, 0.0);
}
