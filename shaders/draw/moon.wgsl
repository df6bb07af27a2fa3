// The moon's disc.

// Half the width of its rim. Without markings it is a sun, which has a softer one.
fn rim() -> f32 {
    return pixel() + 0.25 * sky.moon_radius * (1.0 - sky.moon_detail);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return to_clip(sky.moon + (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (sky.moon_radius + rim()));
}

// `spot` is on the unit disc.
fn moon_face(spot: vec2f) -> vec3f {
    let facing = sqrt(max(1.0 - dot(spot, spot), 0.0));
    // Wrapped round a ball, the markings crowd together at the limb.
    let globe = spot / (0.55 + 0.45 * facing);
    let grain = 0.3 * noise(11u, globe * 4.3).x + 0.16 * noise(12u, globe * 9.7).x + 0.08 * noise(13u, globe * 21.0).x;
    let seas = smoothstep(-0.25, 0.6, noise(14u, globe * 1.7 + 3.3).x + grain + 0.3 * spot.y - 0.15 * spot.x);
    let shade = seas * vec3f(0.2, 0.18, 0.115) + 0.05 * grain + 0.07 * (1.0 - facing);
    return sky.moon_color * (1.0 - sky.moon_detail * shade);
}

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let offset = to_world(fragment.xy) - sky.moon;
    let disc = smoothstep(-rim(), rim(), sky.moon_radius - length(offset));
    return Painted(vec4f(moon_face(offset / sky.moon_radius) * view.brightness, 1.0) * disc, vec4f(0.0));
}
