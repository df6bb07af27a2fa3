// Makes the grain: four layers of gradient noise, each with its own mix of octaves.

import package::shared::canvas::{Canvas, vertex};
import package::shared::finite::storable;
import package::shared::noise::{bytes, hash, hash2};
import package::shared::view::view;

const OCTAVES = 7u;
const COARSEST_CELLS = 8u;
const FIRST_OCTAVE = vec4u(0u, 1u, 0u, 3u);
// The strength of each octave against the one before.
const PERSISTENCE = vec4f(0.54, 0.78, 0.29, 0.93);
// Of one octave, whose gradients are uniform from -0.5 to 0.5.
const DEVIATION = 0.125;

fn slope_from(corner: vec2u, cells: u32, offset: vec2f) -> vec4f {
    let bits = hash2(hash(view.seed + cells + (corner.x % cells) * 1024u), corner.y % cells);
    return (bytes(bits) - 0.5) * offset.x + (bytes(hash(bits)) - 0.5) * offset.y;
}

fn octave(share: vec2f, cells: u32) -> vec4f {
    // The shift keeps the octaves' grids from lining up.
    let spot = share * f32(cells) + bytes(hash(cells)).xy;
    let cell = vec2u(spot);
    let within = fract(spot);
    let blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    var sum = vec4f(0.0);
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2u(index & 1u, index >> 1u);
        let weights = mix(1.0 - blend, blend, vec2f(corner));
        sum += weights.x * weights.y * slope_from(cell + corner, cells, within - vec2f(corner));
    }
    return sum;
}

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    var variance = vec4f(0.0);
    var strength = vec4f(0.0);
    for (var index = 0u; index < OCTAVES; index++) {
        strength = select(strength * PERSISTENCE, vec4f(1.0), vec4u(index) == FIRST_OCTAVE);
        sum += strength * octave(in.share, COARSEST_CELLS << index);
        variance += strength * strength;
    }
    return storable(sum * inverseSqrt(variance) / DEVIATION);
}
