// Cloud: a sheet seen in perspective, in long banks that the wind has torn.

// The sheet curves down to the horizon, and does not run on for ever.
const CURVATURE = 0.05;

// With x along the banks, which lie askew. Every scale of the grain here repeats after `CLOUD_REPEAT` of it.
fn on_sheet(point: vec2f) -> vec2f {
    let way = normalize(sight_through(point));
    let spot = way.xz / (max(way.y, 0.0) + CURVATURE);
    let skew = select(-1.0, 1.0, sky.moon.x > 0.5 * view.width);
    return vec2f(spot.x + 0.35 * skew * spot.y - present.cloud_shift.x, spot.y - 0.22 * skew * spot.x);
}

fn bank_at(spot: vec2f, warp: vec2f) -> f32 {
    let bank = grain(spot * vec2f(0.04, 0.12) + warp * 0.004);
    return 0.5 * bank.z + 0.42 * bank.x;
}

// Linear and premultiplied.
fn clouds_at(point: vec2f) -> vec4f {
    let from_moon = distance(point, present.moon);
    // They part for the moon.
    let parting = 1.5 * sky.has_moon * exp(-squared(from_moon / 0.09));
    let amount = mix(-1.0, 0.6, present.clouds) + 0.5 * (elevation(point) - 0.6) + 0.3 * (unit(view.seed) - 0.5);
    let leaning = min(present.cloud_lean * (point.x / view.width - 0.5) - 0.16 * abs(present.cloud_lean), 0.25);
    let spot = on_sheet(point);
    let warp = grain((spot + vec2f(0.0, present.cloud_shift.y)) * 0.09).zx;
    let ripple = 0.15 * grain(spot * vec2f(0.17, 0.32) + warp * 0.008).y;
    let cover = amount + leaning - parting + ripple;
    let thickness = max(bank_at(spot, warp) + cover, 0.0);

    // A step towards the light tells how buried this part is: thin edges catch fire.
    let is_lit_by_disc = light.sunset_below < 0.0;
    let to_source = on_sheet(select(vec2f(sky.blush_x, view.horizon), present.moon, is_lit_by_disc)) - spot;
    let stride = 0.15 * to_source / (length(to_source) + 0.5);
    let buried = 0.5 * thickness + max(bank_at(spot + stride, warp) + cover - 0.5 * ripple, 0.0);
    let silvering = 1.0 + 14.0 * sky.has_moon * f32(is_lit_by_disc) * exp(-6.5 * from_moon);
    let color = sky.cloud_shade + sky.cloud_light * exp(-2.6 * buried) * silvering;
    let opacity = 1.0 - exp(-3.2 * thickness * sqrt(thickness));
    // An overcast sky is its own colours, which cloud only mottles. Stars and the aurora need more to hide them.
    let overcast = ramp(0.7, 1.0, sky.clouds);
    let fading = ramp(0.03, mix(0.5, 1.2, overcast), elevation(point)) * ramp(0.0, 0.1, present.clouds);
    return vec4f(color * vignette(point), 1.0) * opacity * fading;
}
