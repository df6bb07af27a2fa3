// Brings a draft's nearness to the size of the screen.

import package::shared::canvas::{Canvas, vertex};

var smooth_sampler: sampler;
var land_nearness: texture_2d<f32>;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    return textureSampleLevel(land_nearness, smooth_sampler, in.share, 0.0);
}
