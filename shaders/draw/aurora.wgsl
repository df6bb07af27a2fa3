// The aurora, drawn small: curtains of rays, each with a bright, folded lower hem.

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) world: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Point {
    let spot = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Point(vec4f(spot * 2.0 - 1.0, 0.0, 1.0), vec2f(spot.x * look.width, mix(AURORA_BASE, 1.0, spot.y)));
}

// The same time, running `factor` times as fast.
fn faster(time: Phase, factor: u32) -> Phase {
    let scaled = time.fraction * f32(factor);
    return Phase(time.whole * factor + u32(scaled), fract(scaled));
}

fn curtain(point: vec2f, seed: u32, middle: f32, hem_height: f32, tallness: f32) -> vec3f {
    let time = look.aurora_time;
    // Rays lean towards one point high above, as real ones do.
    let along = (point.x - middle) * (1.0 + 0.3 * (point.y - hem_height));
    let fold = living_noise(seed, along * 4.5, faster(time, 2u));
    let sweep = (unit(seed) - 0.5) * 0.2 * along + 0.075 * living_noise(seed + 1u, along * 1.9, time);
    let above = point.y - (hem_height + sweep + 0.02 * fold);

    // Where the curtain folds, its rays crowd together.
    let pleats = along + 0.05 * fold;
    let broad = living_noise(seed + 2u, pleats * 13.0, faster(time, 4u));
    let fine = living_noise(seed + 3u, pleats * 52.0, faster(time, 7u));
    let reach = tallness * (1.0 + 0.35 * broad + 0.16 * fine);
    let up = max(above, 0.0) / reach;
    let hem = smoothstep(-0.016, 0.014, above + 0.003 * fine) + 0.1 * exp(-abs(above) / 0.045);
    let rays = 0.72 + 0.2 * broad + 0.12 * fine * min(0.4 + up, 1.3) + 0.14 * fold;
    let ends = exp(-along * along / 0.33);
    let color = look.aurora_color.rgb * exp(-1.7 * up) + look.aurora_tips.rgb * 0.6 * up * up * exp(-1.25 * up);
    return color * hem * rays * ends;
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let seed = hash(look.seed);
    let aside = (look.aurora_x - 0.5 * look.width) * 0.5;
    let light = curtain(in.world, seed, look.aurora_x, 0.71, 0.11)
        + 0.55 * curtain(in.world, hash(seed), look.aurora_x - aside, 0.62, 0.065);
    let moon_glare = look.moonlight * (1.0 - smoothstep(0.06, 0.45, distance(in.world, look.moon)));
    return vec4f(light * smoothstep(AURORA_BASE, AURORA_BASE + 0.08, in.world.y) * (1.0 - moon_glare), 1.0);
}
