// Lays the splatted dust over the picture.

@group(0) @binding(12) var dust: texture_2d<u32>;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let cell = vec2u(fragment.xy / f32(style.dust_cell));
    let light = f32(textureLoad(dust, cell, 0).r) / DUST_PER_UNIT;
    // Motes in one cell hide each other, as blended sprites would.
    return vec4f(style.mean_tint * style.skylight * view.brightness, 1.0) * (light / (1.0 + DUST_CROWDING * light));
}
