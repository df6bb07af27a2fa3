// Bakes the air of one layer to a coarse grid, so that a flake pays for one texel instead of for the noise.

// Velocity, the cloud's chance of a launch, and the chance of spindrift.
@group(0) @binding(6) var air: texture_storage_2d<rgba32float, write>;

// A swirl with no sinks: the curl of a noise that melts from one pattern into the next.
fn swirl(point: vec2f, size: f32, seed: u32) -> vec2f {
    let row = point.y / size + 8.0;
    let time = now.eddy_time;
    let before = ring_noise(hash2(seed, time.whole), point.x, size, u32(row), fract(row));
    let after = ring_noise(hash2(seed, time.whole + 1u), point.x, size, u32(row), fract(row));
    let gradient = mix(before.yz, after.yz, smoothstep(0.0, 1.0, time.fraction));
    return vec2f(gradient.y, -gradient.x);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(air)) {
        return;
    }
    let point = (vec2f(id.xy) + 0.5) / AIR_CELLS_PER_UNIT - vec2f(MARGIN, 0.0);
    let column = column_at(point.x);
    let height = max(point.y - columns[column].hill, 0.0);
    let wind = wind_at(point.x);
    // Near the ground the wind follows it, so that the lee of a hill still gets snow.
    let rise = wind * clamp(hill_slope(point.x, 0.04), -0.5, 0.5) * exp(-height / 0.15);

    let reach = mix(0.2, 0.42, min(layer.scales.y, 1.0));
    let eddies = swirl(point, reach, layer.wind_seed + 2u) + 0.45 * swirl(point, 0.4 * reach, layer.wind_seed + 3u);
    // Eddies die away at the ground, and in the cloud, where they would carry empty air down into view.
    let freedom = vec2f(1.0, 0.6 * smoothstep(0.0, 0.08, height) * (1.0 - smoothstep(0.85, LAUNCH_HEIGHT, point.y)));
    let velocity = vec2f(wind, rise) + layer.eddies * eddies * freedom;

    let loose_snow = smoothstep(0.0, 0.001, cover[columns[column].first_ledge].depth);
    textureStore(air, id.xy, vec4f(velocity, cloud_at(point.x, 0.0), lift_at(point.x, wind) * loose_snow));
}
