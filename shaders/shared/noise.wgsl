// Hashes, and the noise made from them. Integer arithmetic gives every driver the same bits.

// In radians.
const TURN = 6.2831853;

fn hash(value: u32) -> u32 {
    var bits = value;
    bits = (bits ^ (bits >> 16u)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15u)) * 0x735a2d97u;
    return bits ^ (bits >> 15u);
}

fn hash2(a: u32, b: u32) -> u32 {
    return hash(a + b * 0x9e3779b9u);
}

// Uniform in [0, 1).
fn unit(bits: u32) -> f32 {
    return f32(i32(bits >> 8u)) / 16777216.0;
}

// Four uniform numbers in [0, 1] from one hash.
fn bytes(bits: u32) -> vec4f {
    return vec4f(vec4i((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) / 255.0;
}

// A value that rises steadily with the clock, split so that it never loses precision.
struct Phase {
    whole: u32,
    @size(12) fraction: f32,
}

fn ease(t: vec2f) -> vec2f {
    return t * t * (3.0 - 2.0 * t);
}

// Smooth noise over the four corners of a cell: its value, -1 to 1, and its gradient.
fn cell_noise(seed: u32, columns: vec2u, row: u32, within: vec2f) -> vec3f {
    let keys = seed + columns.xyxy * 0x85ebca6bu + (row + vec4u(0u, 0u, 1u, 1u)) * 0xc2b2ae35u;
    let corners = vec4f(unit(hash(keys.x)), unit(hash(keys.y)), unit(hash(keys.z)), unit(hash(keys.w))) * 2.0 - 1.0;
    let share = ease(within);
    let rows = mix(corners.xz, corners.yw, share.x);
    let gradient = vec2f(mix(corners.y - corners.x, corners.w - corners.z, share.y), rows.y - rows.x);
    return vec3f(mix(rows.x, rows.y, share.y), gradient * 6.0 * within * (1.0 - within));
}

fn noise(seed: u32, point: vec2f) -> vec3f {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    return cell_noise(seed, cell.x + vec2u(0u, 1u), cell.y, fract(point));
}

// Noise along a line that changes with time.
fn living_noise(seed: u32, x: f32, time: Phase) -> f32 {
    let column = bitcast<u32>(i32(floor(x)));
    return cell_noise(seed, column + vec2u(0u, 1u), time.whole, vec2f(fract(x), time.fraction)).x;
}

// The cosine of a phase of which 2^32 is a full turn. It wraps by itself. The polynomial is good to six
// places, and cheaper than `cos` without a graphics card.
fn wave(phase: u32) -> f32 {
    let x = 0.5 - abs(f32(bitcast<i32>(phase)) / 2147483648.0);
    let squared = x * x;
    return x * (3.141582 + squared * (-5.167143 + squared * (2.541899 - 0.5546362 * squared)));
}
