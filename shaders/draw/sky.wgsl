// The sky that does not move: gradient, blush, stars and the moon's halo.

// At most one star in each cell of a grid. One smaller than a pixel is dimmed instead of shrunk.
fn star_field(point: vec2f, cells: f32, radius: f32, share: f32, seed: u32) -> vec3f {
    let cell = vec2u(point * cells);
    let bits = hash2(hash(seed + cell.x), cell.y);
    let star = bytes(bits);
    let offset = (fract(point * cells) - 0.2 - 0.6 * star.xy) / cells;
    let drawn = max(radius, 0.6 * pixel());
    let spot = exp(-dot(offset, offset) / (drawn * drawn)) * squared(radius / drawn);
    let tint = mix(vec3f(0.6, 0.75, 1.0), vec3f(1.0, 0.85, 0.7), star.w);
    return tint * spot * (0.1 + 0.9 * star.z * star.z * star.z) * step(unit(hash(bits)), share);
}

// They are kept faint and fine, so that nobody takes the snow for more of them.
fn stars(point: vec2f) -> vec3f {
    let thickness = 0.2 + 0.18 * noise(view.seed, point * 2.2).x;
    let faint = star_field(point, 90.0, 0.0005, thickness, view.seed);
    let bright = star_field(point, 13.0, 0.0007, 0.4, ~view.seed);
    let moon_glare = sky.has_moon * ramp(0.42, 0.05, distance(point, sky.moon));
    return (0.13 * faint + 0.5 * bright) * ramp(0.1, 0.7, elevation(point)) * (1.0 - moon_glare);
}

// The bright air right round the disc.
fn aureole(point: vec2f) -> vec3f {
    let radii = distance(point, sky.moon) / sky.moon_radius;
    return (sky.halo + sky.has_moon * sky.moon_color * vec3f(0.1, 0.13, 0.19)) * 1.8 / (1.0 + 1.4 * radii * radii);
}

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let point = to_world(fragment.xy);
    let color = (clear_sky(point) + sky.stars * stars(point) + aureole(point)) * vignette(point);
    return Painted(vec4f(tone(color) * view.brightness + dither(fragment.xy), 0.0), vec4f(0.0));
}
