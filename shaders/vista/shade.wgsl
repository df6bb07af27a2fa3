// What the materials' shaders share: each covers the strip at its own depth, and so gets its own pixels.

struct Pixel {
    point: vec2f,
    sight: vec3f,
    position: vec3f,
    random: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, MATERIAL / MATERIAL_DEPTHS, 1.0);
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
