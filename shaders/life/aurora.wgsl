// The aurora: curtains of rays, each with a bright, folded lower hem.

import package::life::present::present;
import package::shared::noise::{Phase, bytes, hash, living_noise};
import package::shared::sky::sky;
import package::shared::view::{ramp, squared, view};

// It lies between this height and the top of the screen.
const AURORA_BASE = 0.54;
const USUAL_WIDTH = 16.0 / 9.0;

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

// The shape of a curtain's lower edge at one place along it.
struct Hem {
    // Over its mean height, in world units.
    rise: f32,
    // Noise that runs along it.
    ripple: f32,
    // From 0 before the deep fold to 1 past it, and 1 in the middle of the fold.
    past_fold: f32,
    in_fold: f32,
}

// It sweeps down towards the mountains, with one deep fold on the way.
fn hem_at(along: f32, seed: u32, tallness: f32) -> Hem {
    const RIPPLES_A_UNIT = 5.0;
    const SWINGS_A_UNIT = 2.3;
    const SWING_HEIGHT = 0.05;
    const RIPPLE_HEIGHT = 0.012;
    const FOLD_WIDTH = 0.055;
    let shape = bytes(hash(seed));
    let fold_place = 0.02 - 0.3 * shape.x;
    let slope = mix(-0.06, 0.2, shape.y);
    let curvature = 0.32 * shape.z;
    let fold_depth = tallness * mix(0.1, 1.0, shape.w);

    let ripple = living_noise(seed, along * RIPPLES_A_UNIT, faster(2u));
    let from_fold = (along - fold_place + 0.03 * ripple) / FOLD_WIDTH;
    let in_fold = 1.0 / (1.0 + from_fold * from_fold);
    let past_fold = bend(from_fold);
    let sweep = slope * along + curvature * squared(max(along, 0.0));
    let swing = SWING_HEIGHT * living_noise(seed + 1u, along * SWINGS_A_UNIT, present.aurora_time);
    let folding = fold_depth * (0.8 * (past_fold - 1.0) + 0.4 * in_fold);
    return Hem(sweep + swing + RIPPLE_HEIGHT * ripple + folding, ripple, past_fold, in_fold);
}

// Broad rays and fine ones, as noise. Finer ones flicker faster.
fn rays_at(pleats: f32, seed: u32) -> vec2f {
    const RAYS_A_UNIT = vec3f(12.0, 34.0, 75.0);
    let broad = living_noise(seed + 2u, pleats * RAYS_A_UNIT.x, faster(4u));
    let fine = living_noise(seed + 3u, pleats * RAYS_A_UNIT.y, faster(7u));
    let finest = living_noise(seed + 4u, pleats * RAYS_A_UNIT.z, faster(9u));
    return vec2f(broad, fine + 0.5 * finest);
}

// `up` is 0 at the hem, and 1 where the green has mostly given way to the tips' colour.
fn ray_color(up: f32) -> vec3f {
    const WARM_AT_THE_HEM = vec3f(1.5, 1.0, 0.75);
    const COOL_ABOVE = vec3f(0.4, 1.0, 1.0);
    const GREEN_FADING = 1.55;
    const TIPS_FADING = 1.25;
    const TIPS_STRENGTH = 0.75;
    let green = sky.aurora_color * mix(WARM_AT_THE_HEM, COOL_ABOVE, saturate(1.6 * up));
    return green * exp(-GREEN_FADING * up) + sky.aurora_tips * TIPS_STRENGTH * up * up * exp(-TIPS_FADING * up);
}

// `outward` is -1 if the curtain climbs to the left, and 1 if to the right.
fn curtain(point: vec2f, seed: u32, outward: f32, hem_height: f32, tallness: f32) -> vec3f {
    // Rays lean towards one point high above, as real ones do.
    const CONVERGENCE = 0.14;
    const HALF_LENGTH = 0.58;
    // The light that spills round the hem, and how far.
    const SPILL = 0.13;
    const SPILL_REACH = 0.05;
    let breadth = clamp(view.width / USUAL_WIDTH, 0.45, 1.5);
    let lean = CONVERGENCE * (0.5 * view.width - point.x) * (point.y - hem_height) / breadth;
    let along = (point.x - lean - sky.aurora_x) * outward / breadth;
    let hem = hem_at(along, seed, tallness);
    let above = point.y - (hem_height + hem.rise);

    // Where the curtain folds, its rays crowd together, and are taller and brighter.
    let pleats = (along + 0.04 * hem.ripple + 0.1 * hem.past_fold) * breadth;
    let rays = rays_at(pleats, seed);
    let reach = tallness * (1.0 + 0.3 * rays.x + 0.14 * rays.y + 0.3 * hem.in_fold);
    let up = max(above, 0.0) / reach;
    let fine_contrast = 0.14 * min(0.4 + up, 1.3);
    let brightness = 0.78 + 0.16 * rays.x + fine_contrast * rays.y + 0.12 * hem.ripple + 0.3 * hem.in_fold;
    let lower_edge = ramp(-0.016, 0.02, above + 0.003 * rays.y) + SPILL * exp(-abs(above) / SPILL_REACH);
    let ends = exp(-squared(along / HALF_LENGTH));
    return ray_color(up) * lower_edge * brightness * ends;
}

// As it is shown: one curtain, and a fainter one below it.
fn aurora_at(point: vec2f) -> vec3f {
    const LOWER_DROP = 0.12;
    const LOWER_TALLNESS = 0.055;
    // The moon outshines it from this far away, and wholly from that.
    const GLARE = vec2f(0.45, 0.06);
    const BASE_FADING = 0.08;
    let seed = hash(view.seed);
    let outward = sign(sky.aurora_x - 0.5 * view.width);
    let form = bytes(hash(~seed));
    let hem_height = mix(0.74, 0.86, form.x);
    let tallness = mix(0.07, 0.16, form.y);
    let lower_shift = vec2f(mix(-0.3, 0.25, form.z) * outward, 0.0);
    let lower_strength = mix(0.15, 0.85, form.w);

    let upper = curtain(point, seed, outward, hem_height, tallness);
    let lower = curtain(point - lower_shift, hash(seed), outward, hem_height - LOWER_DROP, LOWER_TALLNESS);
    let moon_glare = sky.has_moon * ramp(GLARE.x, GLARE.y, distance(point, present.moon));
    let fading = ramp(AURORA_BASE, AURORA_BASE + BASE_FADING, point.y) * (1.0 - moon_glare);
    return (upper + lower_strength * lower) * fading;
}
