// A picture or a shape of the user's, in the landscape's light.

@group(0) @binding(12) var picture: texture_2d<f32>;

struct Prop {
    // The picture's two sides and its bottom left corner, in the world.
    @location(0) sides: vec4f,
    @location(1) origin: vec2f,
    // 1 if the hill hides its foot.
    @location(2) is_planted: f32,
    // 0 for a mask, which hides farther snow without being seen.
    @location(3) is_shown: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    // The sides in pixels, whether it is planted, and whether it is shown.
    @location(1) @interpolate(flat) prop: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, prop: Prop) -> Point {
    let pixels = vec2f(length(prop.sides.xy), length(prop.sides.zw)) / pixel();
    // A pixel to spare all round, to smooth the edges of a picture that is opaque to its border.
    let outward = vec2f(f32(corner & 1u), f32(corner >> 1u));
    let spot = outward + (outward * 2.0 - 1.0) / pixels;
    let position = prop.origin + prop.sides.xy * spot.x + prop.sides.zw * spot.y;
    return Point(to_clip(position), spot, vec4f(pixels, prop.is_planted, prop.is_shown));
}

@fragment
fn fragment(in: Point) -> Painted {
    let inside = saturate(min(in.spot, 1.0 - in.spot) * in.prop.xy + 0.5);
    let in_front = nearness_under(in.clip.xy);
    let seen = inside.x * inside.y * (1.0 - in.prop.z * saturate(in_front.g + in_front.b));
    // The mipmaps are soft enough to take a sharper one than the scale suggests.
    let texel = textureSampleBias(picture, smooth_sampler, vec2f(in.spot.x, 1.0 - in.spot.y), -0.4) * seen;
    let snow = snow_light_at(in.clip.xy);
    let color = texel.rgb * mix(vec3f(1.0), snow.rgb, snow.a) * view.brightness;
    return Painted(vec4f(color, texel.a) * in.prop.w, vec4f(0.0, 1.0, 1.0 - in.prop.z, 1.0) * texel.a);
}
