// Draws far flakes, each as a small box.

import package::shared::flake::roll;
import package::shared::flake_light::{NOWHERE, Pair, exactly_linear, flake_of, slot_of, square_corner, tint_of};
import package::shared::speck::{speck_of, speck_profile};
import package::shared::view::to_clip;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(pair: Pair) -> Point {
    let corner = square_corner(pair.vertex & 3u);
    let flake = flake_of(pair);
    let traits = roll(slot_of(pair), flake.generation);
    let speck = speck_of(flake, traits, slot_of(pair));
    let clip = to_clip(speck.centre + speck.quad.to_offset * corner);
    let spot = exactly_linear(vec2f(0.0), speck.quad.to_spot, corner);
    return Point(select(clip, NOWHERE, speck.is_unseen), spot, vec4f(tint_of(flake, traits), 1.0) * speck.opacity);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    return in.color * speck_profile(in.spot);
}
