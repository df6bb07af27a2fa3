// A billboard in winter.

import package::vista::billboard::{Thing, paint, texel_of};
import package::vista::sample::sample_random;
import package::vista::standing_billboard::{COVERAGE, HAS_FINISH, albedo_of, corner_of};
import package::vista::standing_billboard::{finish, g_buffer_of, relief, stuff_of};
import package::vista::g_buffer::GBuffer;

struct Point {
    @builtin(position) clip: vec4f,
    // These are as in a `Corner`.
    @location(0) sprite: vec3f,
    @location(1) offset: vec3f,
    @location(2) @interpolate(flat) thing: vec4f,
}

@vertex
fn vertex(thing: Thing) -> Point {
    let corner = corner_of(thing);
    return Point(corner.clip, corner.sprite, corner.offset, corner.thing);
}

fn billboard_at(in: Point) -> GBuffer {
    let texel = texel_of(paint, in.sprite);
    // What covers half a pixel is drawn in half of its samples.
    if texel.a < mix(COVERAGE.x, COVERAGE.y, sample_random(in.clip.xy, bitcast<u32>(in.thing.x)).x) {
        discard;
    }
    var coat = vec4f(0.0);
    if HAS_FINISH {
        coat = texel_of(finish, in.sprite);
    }
    let stuff = stuff_of(texel, texel_of(relief, in.sprite), coat);
    return g_buffer_of(stuff, albedo_of(stuff), in.offset, in.thing);
}
