// Maps the shadows that the ground casts: x is the share of the sun that reaches the ground, and y the treetops.

import constants::{NEAREST, TREETOPS};
import package::shared::canvas::{Canvas, vertex};
import package::shared::light::light;
import package::shared::noise::{hash2, unit};
import package::vista::country::{country, distance_at, rough_height_at, slant_at};

const STEPS = 22;
const STEP_GROWTH = 1.3;
// These two are shares of the distance.
const FIRST_STEP = 0.004;
const CLEARANCE = 0.0008;
// One over the angle in which a shadow's edge fades.
const CRISPNESS = 22.0;

fn ground_under(position: vec3f) -> f32 {
    return max(rough_height_at(position), country.ice_level);
}

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let cell = in.share * country.cells - 0.5;
    var start = vec3f(slant_at(cell.x), 0.0, 1.0) * distance_at(cell.y);
    start.y = ground_under(start) + CLEARANCE * start.z;
    var lit = vec2f(1.0);
    var travelled = FIRST_STEP * start.z * (1.0 + 0.1 * unit(hash2(u32(in.fragment.x), u32(in.fragment.y))));
    for (var index = 0; index < STEPS; index++) {
        let position = start + light.to_sun * travelled;
        if position.z < NEAREST || abs(position.x) > position.z * country.spread {
            break;
        }
        let room = position.y - ground_under(position) + vec2f(0.0, TREETOPS);
        lit = min(lit, 0.5 + CRISPNESS * room / travelled);
        travelled *= STEP_GROWTH;
    }
    return vec4f(smoothstep(vec2f(0.0), vec2f(1.0), lit), 0.0, 0.0);
}
