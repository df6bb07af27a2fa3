// A picture in place of the sky. What it leaves bare takes a blur of it, or the colour of the sky's top.

import package::shared::sky::sky;
import package::shared::tone::tone;

var smooth_sampler: sampler;
var photo: texture_2d<f32>;

// The blur is made from a mipmap with about this many texels along its shorter side.
const FILL_TEXELS = 12.0;
const FILL_BRIGHTNESS = 0.6;

// `spot` is in the picture's unit square, with y up.
fn photo_texel(spot: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(photo, smooth_sampler, vec2f(spot.x, 1.0 - spot.y), level);
}

fn soft_fill(point: vec2f) -> vec4f {
    let spot = (point - sky.fill_box.xy) / sky.fill_box.zw;
    let size = vec2f(textureDimensions(photo));
    let texel_size = max(min(size.x, size.y) / FILL_TEXELS, 1.0);
    // One bilinear tap would show the mipmap's grid.
    var sum = vec4f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let offset = (vec2f(vec2i(tap % 4, tap / 4)) - 1.5) * 0.6;
        sum += photo_texel(spot + offset * texel_size / size, log2(texel_size));
    }
    return vec4f(sum.rgb * FILL_BRIGHTNESS, sum.a) / 16.0;
}

// As it is shown. `pixel_size` is in world units.
fn photo_at(point: vec2f, pixel_size: f32) -> vec3f {
    let spot = (point - sky.picture_box.xy) / sky.picture_box.zw;
    let texels = pixel_size * vec2f(textureDimensions(photo)) / sky.picture_box.zw;
    var texel = vec4f(0.0);
    if all(spot >= vec2f(0.0)) && all(spot <= vec2f(1.0)) {
        texel = photo_texel(spot, log2(max(texels.x, texels.y)));
    } else if sky.fill_box.z > 0.0 {
        texel = soft_fill(point);
    }
    return texel.rgb * (1.0 - sky.picture_dimming) + tone(sky.top) * (1.0 - texel.a);
}
