// The clear sky. Far land fades into it, so the two always agree. Colours are linear, but for those marked as shown.

import package::shared::view::{ramp, share_at, squared, view};

struct Sky {
    // The gradient's colours are `top`, `middle` and `horizon`.
    top: vec3f,
    // Their brightness.
    stars: f32,
    middle: vec3f,
    // A picture or one flat colour, which has to be shown as it is.
    is_verbatim: f32,
    horizon: vec3f,
    // Where on the horizon the hidden or low sun colours the sky, and that colour.
    blush_x: f32,
    blush: vec3f,
    // In world units.
    moon_radius: f32,
    // The glow round the moon.
    halo: vec3f,
    // How strong its markings are. With none it is a sun.
    moon_detail: f32,
    cloud_light: vec3f,
    // From 0 for a clear sky to 1 for an overcast one, before snow thickens it.
    clouds: f32,
    cloud_shade: vec3f,
    // As in `life/present.wgsl`, before heavy snow evens it out.
    cloud_lean: f32,
    // These three are as shown.
    moon_color: vec3f,
    has_moon: f32,
    aurora_color: vec3f,
    aurora_brightness: f32,
    aurora_tips: vec3f,
    // The middle of its curtains.
    aurora_x: f32,
    // The bottom left corner and the size of the background picture.
    picture_box: vec4f,
    // The same for a blur of it that fills the rest of the screen. Zero if there is none.
    fill_box: vec4f,
    // The middle of the round that the moon makes.
    moon: vec2f,
    // Whether all that shows of the sky below the horizon is its reflection in ice.
    is_mirrored: f32,
    // The share of its brightness that the background picture loses.
    picture_dimming: f32,
}

var<uniform> sky: Sky;

// From 0 at the horizon to 1 at the top of the screen.
fn elevation(point: vec2f) -> f32 {
    return max(point.y - view.horizon, 0.0) / (1.0 - view.horizon);
}

// Without the glow that goes with the moon.
fn bare_sky(point: vec2f) -> vec3f {
    // Each has a strength, and dies away sideways and upwards.
    const BLUSH = 0.9;
    const BLUSH_WIDTH = 0.55;
    const BLUSH_FALLOFF = 3.0;
    const GLOW = 0.28;
    const GLOW_FALLOFF = vec2f(1.9, 1.2);
    let up = elevation(point);
    // Square roots are mixed, as a bright colour would swamp a dark one in linear light.
    let low = mix(sqrt(sky.horizon), sqrt(sky.middle), ramp(-0.05, 0.6, up));
    let gradient = mix(low, sqrt(sky.top), ramp(0.25, 1.1, up));
    let blushing = BLUSH * exp(-squared((point.x - sky.blush_x) / BLUSH_WIDTH) - BLUSH_FALLOFF * up);
    let from_moon = distance(point, sky.moon);
    let glow = GLOW * exp(-GLOW_FALLOFF.x * from_moon * from_moon - GLOW_FALLOFF.y * up);
    let blushed = mix(gradient, sqrt(sky.blush), blushing);
    return blushed * blushed + sky.halo * glow;
}

fn near_glow(from_moon: f32) -> vec3f {
    const FALLOFF = 6.0;
    return sky.halo * exp(-FALLOFF * from_moon);
}

fn clear_sky(point: vec2f) -> vec3f {
    return bare_sky(point) + near_glow(distance(point, sky.moon));
}

// The corners of the picture are a little darker, which keeps the eye in it.
fn vignette(point: vec2f) -> f32 {
    const DARKENING = vec2f(0.15, 0.13);
    let outward = share_at(point) * 2.0 - 1.0;
    return 1.0 - dot(outward * outward, DARKENING) * (1.0 - sky.is_verbatim);
}

// The point of the sky that shows at a point of the screen.
fn sky_seen_at(point: vec2f) -> vec2f {
    // `&&` would branch on a uniform. Mesa's software driver then compiles the shader anew for every draw,
    // and leaks it.
    let is_reflected = (sky.is_mirrored > 0.0) & (point.y < view.horizon);
    return vec2f(point.x, select(point.y, 2.0 * view.horizon - point.y, is_reflected));
}
