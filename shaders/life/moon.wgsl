// The moon's disc, and then its reflection in the ice.

// Half the width of its rim. Without markings it is a sun, which has a softer one.
fn rim() -> f32 {
    return pixel() + 0.25 * sky.moon_radius * (1.0 - sky.moon_detail);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) is_mirrored: u32) -> @builtin(position) vec4f {
    let centre = select(present.moon, vec2f(present.moon.x, 2.0 * view.horizon - present.moon.y), is_mirrored != 0u);
    return to_clip(centre + (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (sky.moon_radius + rim()));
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

// From 0 on its night side to 1 in sunlight.
fn lit_share(spot: vec2f) -> f32 {
    // The angle from full, in radians, past which it gets no thinner, and that by which its horns are tipped.
    const THINNEST = 2.2;
    const TILT = 0.45;
    let angle = clamp(6.283185 * (0.5 - present.moon_phase), -THINNEST, THINNEST);
    let to_sun = vec3f(sin(angle) * cos(TILT), -abs(sin(angle)) * sin(TILT), cos(angle));
    let normal = vec3f(spot, sqrt(max(1.0 - dot(spot, spot), 0.0)));
    let sunlit = ramp(-0.16, 0.14, dot(normal, to_sun) + 0.14 * max(cos(angle), 0.0));
    // Without markings it is a sun.
    return select(1.0, sunlit, sky.moon_detail > 0.0);
}

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let offset = sky_seen_at(to_world(fragment.xy)) - present.moon;
    let spot = offset / sky.moon_radius;
    let disc = smoothstep(-rim(), rim(), sky.moon_radius - length(offset));
    let face = moon_face(spot);
    // The night side has a trace of light from the earth, and keeps the brightest of the halo off it.
    let night_side = 0.5 * vec4f(tone(clear_sky(present.moon)) + 0.07 * face, 1.0);
    let shown = mix(night_side, vec4f(face, 1.0), lit_share(spot));
    return vec4f(shown.rgb * view.brightness, shown.a) * disc * open_sky_at(fragment.xy);
}
