// Words, a picture or a shape of the user's, in the landscape's light.

import package::shared::painted::Painted;
import package::shared::underlay::{nearness_under, smooth_sampler, snow_light_at};
import package::shared::view::{pixel, to_clip, view};

var picture: texture_2d<f32>;

struct Prop {
    // The picture's two sides and its bottom left corner, in the world.
    @location(0) sides: vec4f,
    @location(1) origin: vec2f,
    // As `Switches`.
    @location(2) switches: vec4f,
    // A colour, and how much that replaces the picture's own.
    @location(3) tint: vec4f,
}

struct Switches {
    // The hill hides its foot.
    is_planted: f32,
    // A mask is not, and only hides farther snow.
    is_shown: f32,
    // A glow is not, and hides none.
    is_solid: f32,
    takes_on_light: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    // The lengths of its sides.
    @location(1) @interpolate(flat) pixels: vec2f,
    @location(2) @interpolate(flat) switches: vec4f,
    @location(3) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, prop: Prop) -> Point {
    let pixels = vec2f(length(prop.sides.xy), length(prop.sides.zw)) / pixel();
    // A pixel to spare all round, to smooth the edges of a picture that is opaque to its border.
    let outward = vec2f(f32(corner & 1u), f32(corner >> 1u));
    let spot = outward + (outward * 2.0 - 1.0) / pixels;
    let position = prop.origin + prop.sides.xy * spot.x + prop.sides.zw * spot.y;
    return Point(to_clip(position), spot, pixels, prop.switches, prop.tint);
}

@fragment
fn fragment(in: Point) -> Painted {
    let prop = Switches(in.switches.x, in.switches.y, in.switches.z, in.switches.w);
    let inside = saturate(min(in.spot, 1.0 - in.spot) * in.pixels + 0.5);
    let in_front = nearness_under(in.clip.xy);
    let seen = inside.x * inside.y * (1.0 - prop.is_planted * saturate(in_front.g + in_front.b));
    // The mipmaps are soft enough to take a sharper one than the scale suggests.
    let texel = textureSampleBias(picture, smooth_sampler, vec2f(in.spot.x, 1.0 - in.spot.y), -0.4) * seen;
    let snow = snow_light_at(in.clip.xy);
    let paint = mix(texel.rgb, in.tint.rgb * texel.a, in.tint.a);
    let color = paint * mix(vec3f(1.0), snow.rgb, snow.a * prop.takes_on_light) * view.brightness;
    let hiding = vec4f(0.0, 1.0, 1.0 - prop.is_planted, 1.0) * texel.a * prop.is_solid;
    return Painted(vec4f(color, texel.a) * prop.is_shown, hiding);
}
