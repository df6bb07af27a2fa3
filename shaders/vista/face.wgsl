// What a mountain's face is like at one place, in any season.

import package::shared::grain::grain;
import package::vista::ground::Ground;

// In metres.
const TREELINE = 300.0;
// The grain's repeats in a metre.
const CRACK_SCALE = 0.0004;
const STRATA_SCALE = vec2f(0.00012, 0.0007);
// The strata's rise over run.
const DIP = 0.35;

struct Face {
    position: vec3f,
    slope: vec2f,
    bulge: f32,
    // These two are noise.
    cracks: vec4f,
    strata: f32,
}

fn face_at(position: vec3f, ground: Ground) -> Face {
    let along = position.x + 0.3 * position.z;
    let cracks = grain(vec2f(along, position.y) * CRACK_SCALE);
    let strata = grain(vec2f(along, position.y + DIP * position.x) * STRATA_SCALE).y;
    return Face(position, ground.slope, 3.2 * ground.bulge, cracks, strata);
}
