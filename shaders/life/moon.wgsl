// The moon's disc, and then its reflection in the ice.

import package::life::hiding::open_sky_at;
import package::life::present::present;
import package::shared::noise::{TURN, noise};
import package::shared::sky::{clear_sky, sky, sky_seen_at};
import package::shared::tone::tone;
import package::shared::view::{pixel, ramp, to_clip, to_world, view};

// Without markings it is a sun, whose rim is blurred over this share of its radius.
const SUN_SOFTNESS = 0.25;
// The share of its full brightness that the night side has.
const EARTHSHINE = 0.07;

// Half the width of its rim.
fn rim() -> f32 {
    return pixel() + SUN_SOFTNESS * sky.moon_radius * (1.0 - sky.moon_detail);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) is_mirrored: u32) -> @builtin(position) vec4f {
    let centre = select(present.moon, vec2f(present.moon.x, 2.0 * view.horizon - present.moon.y), is_mirrored != 0u);
    return to_clip(centre + (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (sky.moon_radius + rim()));
}

// Craters, as noise in three sizes.
fn pitting_at(globe: vec2f) -> f32 {
    const WEIGHTS = vec3f(0.3, 0.16, 0.08);
    const CELLS = vec3f(4.3, 9.7, 21.0);
    let large = noise(11u, globe * CELLS.x).x;
    let middling = noise(12u, globe * CELLS.y).x;
    let small = noise(13u, globe * CELLS.z).x;
    return dot(WEIGHTS, vec3f(large, middling, small));
}

// `spot` is on the unit disc.
fn moon_face(spot: vec2f) -> vec3f {
    // The share of each colour that its seas take away, and of all that its limb does.
    const SEA_DARKNESS = vec3f(0.2, 0.18, 0.115);
    const LIMB_DARKNESS = 0.07;
    // The seas gather to the upper left.
    const SEAWARD = vec2f(-0.15, 0.3);
    let facing = sqrt(max(1.0 - dot(spot, spot), 0.0));
    // Wrapped round a ball, the markings crowd together at the limb.
    let globe = spot / (0.55 + 0.45 * facing);
    let pitting = pitting_at(globe);
    let basins = noise(14u, globe * 1.7 + 3.3).x;
    let seas = smoothstep(-0.25, 0.6, basins + pitting + dot(spot, SEAWARD));
    let shade = seas * SEA_DARKNESS + 0.05 * pitting + LIMB_DARKNESS * (1.0 - facing);
    return sky.moon_color * (1.0 - sky.moon_detail * shade);
}

// From 0 on its night side to 1 in sunlight.
fn lit_share(spot: vec2f) -> f32 {
    // The angle from full, in radians, past which it gets no thinner, and that by which its horns are tipped.
    const THINNEST = 2.2;
    const TILT = 0.45;
    // The sines of the sun's height at which its light starts, and is whole.
    const TWILIGHT = vec2f(-0.16, 0.14);
    let angle = clamp(TURN * (0.5 - present.moon_phase), -THINNEST, THINNEST);
    let to_sun = vec3f(sin(angle) * cos(TILT), -abs(sin(angle)) * sin(TILT), cos(angle));
    let normal = vec3f(spot, sqrt(max(1.0 - dot(spot, spot), 0.0)));
    // Towards full the shadow's edge is pushed back, so that the whole limb is bright.
    let sunlit = ramp(TWILIGHT.x, TWILIGHT.y, dot(normal, to_sun) + TWILIGHT.y * max(cos(angle), 0.0));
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
    let night_side = 0.5 * vec4f(tone(clear_sky(present.moon)) + EARTHSHINE * face, 1.0);
    let shown = mix(night_side, vec4f(face, 1.0), lit_share(spot));
    return vec4f(shown.rgb * view.brightness, shown.a) * disc * open_sky_at(fragment.xy);
}
