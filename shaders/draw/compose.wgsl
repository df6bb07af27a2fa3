// Lays the aurora into the still picture, wherever that shows sky or mirrors it.

@group(0) @binding(12) var aurora: texture_2d<f32>;
@group(0) @binding(13) var smooth_sampler: sampler;
@group(0) @binding(14) var still: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let picture = textureLoad(still, vec2i(fragment.xy), 0);
    let in_sky = sky_seen_at(to_world(fragment.xy));
    let spot = share_at(in_sky) / vec2f(1.0, 1.0 - AURORA_BASE);
    let strength = sky.aurora_brightness * view.brightness * (1.0 - picture.a) * step(spot.y, 1.0);
    let glow = textureSampleLevel(aurora, smooth_sampler, spot, 0.0).rgb * strength;
    // The shift keeps this dither apart from the one already in the picture.
    return vec4f(picture.rgb + glow * (1.0 - picture.rgb) + dither(fragment.yx + 7.0), 1.0);
}
