// The aurora: curtains of rays, each with a bright, folded lower hem.

// It lies between this height and the top of the screen.
const AURORA_BASE = 0.54;

// The same time, running `factor` times as fast.
fn faster(factor: u32) -> Phase {
    let time = present.aurora_time;
    let scaled = time.fraction * f32(factor);
    return Phase(time.whole * factor + u32(scaled), fract(scaled));
}

// Rises from 0 to 1 round 0, and levels off to either side.
fn bend(value: f32) -> f32 {
    return 0.5 + 0.5 * value * inverseSqrt(1.0 + value * value);
}

// `outward` is -1 if the curtain climbs to the left, and 1 if to the right.
fn curtain(point: vec2f, seed: u32, outward: f32, hem_height: f32, tallness: f32) -> vec3f {
    let shape = bytes(hash(seed));
    let breadth = clamp(view.width * 9.0 / 16.0, 0.45, 1.5);
    // Rays lean towards one point high above, as real ones do.
    let lean = 0.14 * (0.5 * view.width - point.x) * (point.y - hem_height) / breadth;
    let along = (point.x - lean - sky.aurora_x) * outward / breadth;

    // It sweeps down towards the mountains, with one deep fold on the way.
    let ripple = living_noise(seed, along * 5.0, faster(2u));
    let past_fold = (along + 0.3 * shape.x - 0.02 + 0.03 * ripple) / 0.055;
    let in_fold = 1.0 / (1.0 + past_fold * past_fold);
    let sweep = mix(-0.06, 0.2, shape.y) * along + 0.32 * along * abs(along) * shape.z * step(0.0, along);
    let swing = 0.05 * living_noise(seed + 1u, along * 2.3, present.aurora_time) + 0.012 * ripple;
    let folding = mix(0.1, 1.0, shape.w) * (0.8 * (bend(past_fold) - 1.0) + 0.4 * in_fold);
    let above = point.y - (hem_height + sweep + swing + tallness * folding);

    // Where the curtain folds, its rays crowd together and are brighter.
    let pleats = (along + 0.04 * ripple + 0.1 * bend(past_fold)) * breadth;
    let broad = living_noise(seed + 2u, pleats * 12.0, faster(4u));
    let finest = living_noise(seed + 4u, pleats * 75.0, faster(9u));
    let fine = living_noise(seed + 3u, pleats * 34.0, faster(7u)) + 0.5 * finest;
    let reach = tallness * (1.0 + 0.3 * broad + 0.14 * fine + 0.3 * in_fold);
    let up = max(above, 0.0) / reach;
    let hem = ramp(-0.016, 0.02, above + 0.003 * fine) + 0.13 * exp(-abs(above) / 0.05);
    let rays = 0.78 + 0.16 * broad + 0.14 * fine * min(0.4 + up, 1.3) + 0.12 * ripple + 0.3 * in_fold;
    let ends = exp(-squared(along / 0.58));
    let green = sky.aurora_color * mix(vec3f(1.5, 1.0, 0.75), vec3f(0.4, 1.0, 1.0), saturate(1.6 * up));
    return (green * exp(-1.55 * up) + sky.aurora_tips * 0.75 * up * up * exp(-1.25 * up)) * hem * rays * ends;
}

// As it is shown.
fn aurora_at(point: vec2f) -> vec3f {
    let seed = hash(view.seed);
    let outward = sign(sky.aurora_x - 0.5 * view.width);
    let form = bytes(hash(~seed));
    let hem_height = mix(0.74, 0.86, form.x);
    let upper = curtain(point, seed, outward, hem_height, mix(0.07, 0.16, form.y));
    let aside = vec2f(mix(-0.3, 0.25, form.z) * outward, 0.0);
    let lower = curtain(point - aside, hash(seed), outward, hem_height - 0.12, 0.055);
    let moon_glare = sky.has_moon * ramp(0.45, 0.06, distance(point, present.moon));
    let fading = ramp(AURORA_BASE, AURORA_BASE + 0.08, point.y) * (1.0 - moon_glare);
    return (upper + mix(0.15, 0.85, form.w) * lower) * fading;
}
