// What the cover and the user's scenery need to know of the painting that they are laid on.

import package::shared::view::view;

var smooth_sampler: sampler;
var nearness: texture_2d<f32>;
// The colour that snow has on the nearest hill's plane. Alpha is how much scenery takes on that light.
var snow_light: texture_2d<f32>;

fn snow_light_at(fragment: vec2f) -> vec4f {
    return textureSampleLevel(snow_light, smooth_sampler, fragment / view.pixels, 0.0);
}

fn nearness_under(fragment: vec2f) -> vec4f {
    return textureLoad(nearness, vec2i(fragment), 0);
}
