// A picture in place of the sky. What it leaves bare takes the colour of the sky's top.

@group(0) @binding(13) var smooth_sampler: sampler;
@group(0) @binding(43) var photo: texture_2d<f32>;

// As it is shown. `pixel_size` is in world units.
fn photo_at(point: vec2f, pixel_size: f32) -> vec3f {
    let spot = (point - sky.picture_box.xy) / sky.picture_box.zw;
    let inside = f32(all(spot >= vec2f(0.0)) & all(spot <= vec2f(1.0)));
    let texels = pixel_size * vec2f(textureDimensions(photo)) / sky.picture_box.zw;
    let level = log2(max(texels.x, texels.y));
    let texel = textureSampleLevel(photo, smooth_sampler, vec2f(spot.x, 1.0 - spot.y), level) * inside;
    return texel.rgb * (1.0 - sky.picture_dimming) + tone(sky.top) * (1.0 - texel.a);
}
