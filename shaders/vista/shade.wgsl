// What the materials' shaders share: each covers the strip at its own depth, and so gets its own pixels.

import package::shared::finite::storable;
import package::shared::view::{position_along, sight_through};
import package::vista::air::{hazed, veiled};
import package::vista::sample::{MATERIAL_DEPTHS, sample_random, sampled_point};
import package::vista::shown::shown_at;

struct Pixel {
    point: vec2f,
    sight: vec3f,
    position: vec3f,
    random: vec4f,
}

// A corner of one triangle over the whole strip.
fn material_corner(corner: u32, material: f32) -> vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, material / MATERIAL_DEPTHS, 1.0);
}

fn pixel_at(fragment: vec2f) -> Pixel {
    let point = sampled_point(fragment);
    let sight = sight_through(point);
    let distance = shown_at(vec2i(fragment)).x;
    return Pixel(point, sight, position_along(sight, distance), sample_random(fragment, 0u));
}

fn seen_through_air(color: vec4f, here: Pixel) -> vec4f {
    return storable(veiled(hazed(color, here.point, here.position.z), here.point, here.position.z));
}
