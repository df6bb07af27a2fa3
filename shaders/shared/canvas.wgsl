// One triangle over the whole target, for passes that need to know where on it they are.

struct Canvas {
    @builtin(position) fragment: vec4f,
    // From 0 to 1, from the top left corner.
    @location(0) share: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Canvas {
    let share = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Canvas(vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0), share);
}
