// Blurs a picture into one of another size.

import package::shared::canvas::{Canvas, vertex};

var picture: texture_2d<f32>;
var smooth_sampler: sampler;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    const REACH = 1.2;
    let texel = 1.0 / vec2f(textureDimensions(picture));
    var sum = vec4f(0.0);
    for (var index = 0; index < 9; index++) {
        let offset = vec2f(f32(index % 3 - 1), f32(index / 3 - 1));
        let weights = 0.5 - 0.25 * abs(offset);
        let share = in.share + REACH * texel * offset;
        sum += weights.x * weights.y * textureSampleLevel(picture, smooth_sampler, share, 0.0);
    }
    return sum;
}
