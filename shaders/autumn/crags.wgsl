// The mountains before the snow, and the snowline that comes down them.

import package::autumn::season::{JUNIPER, LARCH_GOLD, OCHRE, OLIVE, RUSSET, Lie};
import package::shared::grain::grain;
import package::shared::light::light;
import package::shared::view::ramp;
import package::vista::face::{TREELINE, Face};

const BARE_ROCK = vec3f(0.105, 0.1, 0.1);
const SCREE = vec3f(0.2, 0.19, 0.18);
const DARK_FOREST = vec3f(0.035, 0.055, 0.035);

// Noise that is drawn out down the face.
fn runnels_on(face: Face) -> f32 {
    let along = (face.position.x + 0.6 * face.position.y * vec2f(1.0, -1.0)) * 0.0007;
    let down = 0.00017 * face.position.y;
    return mix(grain(vec2f(along.x, down)).w, grain(vec2f(along.y, down)).w, ramp(-0.15, 0.15, face.slope.x));
}

// The snowline comes down level, as the cold does. Ahead of it snow picks out the gullies and the ledges.
fn snowline_on(face: Face, runnels: f32) -> Lie {
    let altitude = face.position.y / light.summit;
    let sunward = -dot(face.slope, normalize(light.to_sun.xz)) / max(length(face.slope), 0.3);
    let hollow = clamp(face.bulge, -1.5, 1.0);
    let detail = 0.1 * face.strata + dot(face.cracks.yzw, vec3f(0.1, 0.04, 0.14)) + 0.16 * runnels;
    let line = 0.75 * (0.51 - altitude) + 0.06 * hollow + 0.1 * detail + 0.03 * sunward;
    let lace = 0.43 * (min(length(face.slope), 1.55) + 0.3 * hollow + detail) + 0.33 - 1.2 * altitude + 0.04 * sunward;
    // No cliff waits much longer than the ground below it.
    let latest = 0.55 - 0.45 * altitude + 0.25 * detail;
    return Lie(min(max(line, lace), min(latest, 0.9)), 0.12);
}

// From the top down: rock, scree in the gullies, dry turf, a belt of birch and larch, and spruce.
fn bare_albedo_of(face: Face, runnels: f32, sight: vec3f, has_forest: f32) -> vec3f {
    let position = face.position;
    let cracks = face.cracks;
    let drift = grain(vec2f(position.x + 0.3 * position.z, 2.0 * position.y) * 0.00016);
    let rock = BARE_ROCK * max(1.0 + 0.2 * cracks.y + 0.13 * face.strata + 0.2 * cracks.w + 0.3 * runnels, 0.3);
    let stony = mix(rock, SCREE, ramp(-0.2, -0.7, face.bulge + 0.15 * cracks.y));
    let rust = 0.7 * ramp(-0.6, 1.4, drift.x + 0.4 * cracks.y);
    let turf = mix(mix(OCHRE, OLIVE, 0.45), RUSSET, rust) * (0.6 + 0.08 * cracks.w);
    let fraying = 0.12 * cracks.y + 0.1 * cracks.w + 0.14 * runnels - 0.15 * face.bulge;
    let grassy = ramp(0.12, -0.12, length(face.slope) - 1.75 + 1.7 * position.y / light.summit + fraying);
    let stipple = grain(sight.xy * vec2f(3.0, 1.4)).w;
    let over_trees = position.y - TREELINE - 70.0 * drift.z - 60.0 * face.bulge - 30.0 * cracks.y;
    let wooded = has_forest * ramp(0.0, -30.0, over_trees - 90.0 + 35.0 * stipple);
    let larches = ramp(0.3, 1.0, 0.7 * drift.x + 0.6 * stipple + over_trees / 130.0 + 0.5);
    let trees = mix(DARK_FOREST * max(1.0 + 0.3 * stipple, 0.0), 0.7 * LARCH_GOLD, larches);
    let scrub = ramp(0.0, 0.8, 0.6 * stipple + 0.4 * runnels + 0.5 * drift.y + (200.0 - over_trees) / 170.0);
    let fell = mix(turf, mix(JUNIPER, 0.5 * RUSSET, ramp(-1.0, 1.0, drift.x)), 0.8 * scrub);
    return mix(mix(stony, fell, grassy), trees, wooded);
}
