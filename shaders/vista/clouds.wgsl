// Cloud: a sheet seen in perspective, in long banks that the wind has torn.

// The sheet curves down to the horizon, and does not run on for ever.
const CURVATURE = 0.05;

fn on_sheet(way: vec3f) -> vec2f {
    return way.xz / (max(way.y, 0.0) + CURVATURE);
}

fn thickness_at(spot: vec2f, cover: f32) -> f32 {
    let skew = select(-1.0, 1.0, sky.moon.x > 0.5 * view.width);
    let along_wind = vec2f(spot.x + 0.35 * skew * spot.y, spot.y - 0.22 * skew * spot.x);
    let warp = grain(along_wind * 0.09).zx;
    let bank = grain(along_wind * vec2f(0.04, 0.12) + warp * 0.004);
    let ripple = grain(along_wind * vec2f(0.17, 0.32) + warp * 0.008).y;
    return max(0.5 * bank.z + 0.42 * bank.x + 0.15 * ripple + cover, 0.0);
}

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let point = point_at(in.share);
    let way = normalize(sight_through(point));
    let from_moon = distance(point, sky.moon);
    // They part for the moon.
    let parting = 1.5 * sky.has_moon * exp(-squared(from_moon / 0.09));
    let amount = mix(-1.0, 0.6, sky.clouds) + 0.5 * (elevation(point) - 0.6) + 0.3 * (unit(view.seed) - 0.5);
    let cover = amount + min(sky.cloud_lean * (in.share.x - 0.5) - 0.16 * abs(sky.cloud_lean), 0.25) - parting;
    let spot = on_sheet(way);
    let thickness = thickness_at(spot, cover);

    // A few steps towards the light tell how buried this part is: thin edges catch fire.
    let source = select(vec2f(sky.blush_x, view.horizon), sky.moon, light.sunset_below < 0.0);
    let to_source = on_sheet(normalize(sight_through(source))) - spot;
    let stride = 0.08 * to_source / (length(to_source) + 0.5);
    var buried = 0.3 * thickness;
    for (var taken = 1.0; taken <= 3.0; taken += 1.0) {
        buried += 0.4 * thickness_at(spot + stride * taken, cover);
    }
    let silvering = 1.0 + 14.0 * sky.has_moon * f32(light.sunset_below < 0.0) * exp(-6.5 * from_moon);
    let color = sky.cloud_shade + sky.cloud_light * exp(-2.6 * buried) * silvering;
    let opacity = 1.0 - exp(-3.2 * thickness * sqrt(thickness));
    let fading = ramp(0.03, mix(0.5, 1.2, ramp(0.7, 1.0, sky.clouds)), elevation(point)) * ramp(0.0, 0.1, sky.clouds);
    return vec4f(color * vignette(point), 1.0) * opacity * fading;
}
