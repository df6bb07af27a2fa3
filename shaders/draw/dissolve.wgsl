// Stretches one whole picture over another. The blend constant is its opacity.

import package::shared::canvas::{Canvas, vertex};

var smooth_sampler: sampler;
var picture: texture_2d<f32>;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(picture, smooth_sampler, in.share, 0.0).rgb, 1.0);
}
