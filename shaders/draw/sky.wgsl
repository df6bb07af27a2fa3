// The sky that does not move: gradient, blush, stars and the moon's halo.

fn gradient(point: vec2f) -> vec3f {
    let up = max(point.y - look.horizon, 0.0) / (1.0 - look.horizon);
    let high = mix(look.sky_middle.rgb, look.sky_top.rgb, smoothstep(0.22, 1.08, up));
    let sky = mix(high, look.sky_horizon.rgb, exp(-4.2 * up) * (1.0 - up));
    let aside = (point.x - look.blush_x) / 0.6;
    return mix(sky, look.blush.rgb, 0.85 * exp(-aside * aside - 8.0 * up));
}

// At most one star in each cell of a grid. One smaller than a pixel is dimmed instead of shrunk.
fn star_field(point: vec2f, cells: f32, radius: f32, share: f32, seed: u32) -> vec3f {
    let cell = vec2u(point * cells);
    let bits = hash2(hash(seed + cell.x), cell.y);
    let star = bytes(bits);
    let offset = (fract(point * cells) - 0.2 - 0.6 * star.xy) / cells;
    let drawn = max(radius, 0.6 * pixel());
    let light = exp(-dot(offset, offset) / (drawn * drawn)) * (radius * radius) / (drawn * drawn);
    let tint = mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.9, 0.78), star.w);
    return tint * light * (0.2 + 0.8 * star.z * star.z) * step(unit(hash(bits)), share);
}

fn stars(point: vec2f) -> vec3f {
    let thickness = 0.3 + 0.25 * noise(look.seed, point * 2.2).x;
    let light = 0.55 * star_field(point, 110.0, 0.00055, thickness, look.seed) + 1.1 * star_field(point, 17.0, 0.0009, 0.45, ~look.seed);
    let moon_glare = look.moonlight * (1.0 - smoothstep(0.05, 0.42, distance(point, look.moon)));
    return light * smoothstep(0.04, 0.4, point.y - look.horizon) * (1.0 - moon_glare);
}

fn halo(away: f32) -> vec3f {
    let beyond = max(away - look.moon_radius, 0.0);
    let cold = look.moon_color.rgb * vec3f(0.5, 0.64, 1.0);
    // Ice in the air bends some light into a faint ring.
    let ring = (away - 0.2 - look.moon_radius) / 0.028;
    return look.moon_color.rgb * 0.3 * exp(-beyond / 0.012)
        + cold * (0.36 * exp(-beyond / 0.065) + 0.15 * exp(-beyond / 0.3) + 0.016 * exp(-ring * ring));
}

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let point = to_world(fragment.xy);
    let sky = gradient(point) + look.stars * stars(point);
    let color = sky + look.moonlight * halo(distance(point, look.moon)) * (1.0 - sky);
    return Painted(vec4f(color * look.brightness + dither(fragment.xy), 0.0), vec4f(0.0));
}
