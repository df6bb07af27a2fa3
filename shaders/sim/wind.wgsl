// Bakes the air of one layer to a coarse grid, so that a flake pays for one texel instead of for the noise.

import constants::{AIR_CELLS_PER_UNIT, LAUNCH_HEIGHT, MARGIN};
import package::shared::air::{cloud_at, lift_at, now, ring_noise, wind_at};
import package::shared::finite::storable;
import package::shared::ground::{column_at, columns, cover, hill_slope};
import package::shared::layer::layer;
import package::shared::noise::hash2;

// Velocity, the cloud's chance of a launch, and the chance of spindrift.
var air: texture_storage_2d<rgba32float, write>;

// The wind follows the ground up to about this height, on slopes no steeper than that.
const GROUND_FOLLOWING = 0.15;
const STEEPEST_FOLLOWED = 0.5;
// The size of the large eddies in the farthest snow and in the nearest.
const EDDY_SIZES = vec2f(0.2, 0.42);
// The small eddies' size and strength, beside the large ones'.
const SMALL_EDDY_SIZE = 0.4;
const SMALL_EDDY_STRENGTH = 0.45;
// Eddies are this much weaker upwards than sideways, and only blow upwards between these heights.
const UPDRAUGHT = 0.6;
const CALM_BELOW = 0.08;
const CALM_ABOVE = 0.85;
// Cover this deep gives all the spindrift that a gust can lift.
const LOOSE_DEPTH = 0.001;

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
    let slope = clamp(hill_slope(point.x, 0.04), -STEEPEST_FOLLOWED, STEEPEST_FOLLOWED);
    let rise = wind * slope * exp(-height / GROUND_FOLLOWING);

    let reach = mix(EDDY_SIZES.x, EDDY_SIZES.y, min(layer.scales.y, 1.0));
    let large = swirl(point, reach, layer.wind_seed + 2u);
    let small = swirl(point, SMALL_EDDY_SIZE * reach, layer.wind_seed + 3u);
    let eddies = large + SMALL_EDDY_STRENGTH * small;
    // Eddies die away at the ground, and in the cloud, where they would carry empty air down into view.
    let is_aloft = smoothstep(0.0, CALM_BELOW, height) * (1.0 - smoothstep(CALM_ABOVE, LAUNCH_HEIGHT, point.y));
    let freedom = vec2f(1.0, UPDRAUGHT * is_aloft);
    let velocity = vec2f(wind, rise) + layer.eddies * eddies * freedom;

    let loose_snow = smoothstep(0.0, LOOSE_DEPTH, cover[columns[column].first_ledge].depth);
    textureStore(air, id.xy, storable(vec4f(velocity, cloud_at(point.x, 0.0), lift_at(point.x, wind) * loose_snow)));
}
