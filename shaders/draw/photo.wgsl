// A picture in place of the sky. What it leaves bare takes the colour of the sky's top.

@group(0) @binding(12) var picture: texture_2d<f32>;
@group(0) @binding(13) var smooth_sampler: sampler;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let spot = (to_world(fragment.xy) - sky.picture_box.xy) / sky.picture_box.zw;
    let inside = f32(all(spot >= vec2f(0.0)) && all(spot <= vec2f(1.0)));
    let texel = textureSample(picture, smooth_sampler, vec2f(spot.x, 1.0 - spot.y)) * inside;
    let color = texel.rgb * (1.0 - sky.picture_dimming) + tone(sky.top) * (1.0 - texel.a);
    return Painted(vec4f(color * view.brightness + dither(fragment.xy), 0.0), vec4f(0.0));
}
