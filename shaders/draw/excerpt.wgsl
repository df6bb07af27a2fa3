// Fills its target with one part of a picture.

import package::shared::canvas::{Canvas, vertex};

var smooth_sampler: sampler;
var picture: texture_2d<f32>;
// The part's top left corner and its size, as shares of the picture.
var<uniform> part: vec4f;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    return textureSampleLevel(picture, smooth_sampler, part.xy + in.share * part.zw, 0.0);
}
