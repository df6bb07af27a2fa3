// Where a flake is drawn and how bright, whichever way it is drawn.

// The nearest plane at each pixel.
@group(0) @binding(15) var nearness: texture_2d<f32>;

// An instance is two flakes, read straight from the simulation's buffer, and has four corners for each. A software
// renderer shades eight vertices of one instance at a time, so one flake alone would cost as much.
struct Pair {
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) index: u32,
    @location(0) first_motion: vec4f,
    @location(1) first_life: vec4u,
    @location(2) second_motion: vec4f,
    @location(3) second_life: vec4u,
}

fn slot_of(pair: Pair) -> u32 {
    return 2u * pair.index + (pair.vertex >> 2u);
}

fn flake_of(pair: Pair) -> Flake {
    let motion = select(pair.first_motion, pair.second_motion, pair.vertex >= 4u);
    let life = select(pair.first_life, pair.second_life, pair.vertex >= 4u);
    return Flake(motion.xy, motion.zw, life.x, life.y, life.z, bitcast<f32>(life.w));
}

fn drawn_position(flake: Flake) -> vec2f {
    return flake.position - flake.velocity * look.lag;
}

fn to_pixel(point: vec2f) -> vec2f {
    return vec2f(point.x / look.width, 1.0 - point.y) * look.pixels;
}

fn is_hidden_at(fragment: vec2f) -> bool {
    let texel = clamp(vec2i(fragment), vec2i(0), vec2i(look.pixels) - 1);
    return textureLoad(nearness, texel, 0).r > nearness_of(layer.rank) + 0.06;
}

// Haze dims far flakes, and those that pass the moon catch its light.
fn opacity_of(flake: Flake, traits: Traits, slot: u32) -> f32 {
    let offset = flake.position - look.moon;
    let moonlit = look.moonlight * (0.9 / (1.0 + dot(offset, offset) * 22.0) - 0.12);
    // Far flakes that have landed would otherwise bead their ridge with dots.
    let bedded = select(1.0, 0.25, layer.rank > 1u && state_of(flake) != FALLING);
    let thinning = saturate(f32(i32(layer.running - slot)) / layer.fading);
    return min(flake.alpha * mix(0.42, 1.0, min(traits.scale, 1.0)) * (1.0 + moonlit), 1.0) * bedded * thinning;
}

fn tint_of(flake: Flake, choice: f32) -> vec3f {
    let tint = look.tints[min(u32(choice * f32(look.tint_count)), look.tint_count - 1u)].rgb;
    let offset = (flake.position - look.lamp - vec2f(0.0, 0.03)) / 0.13;
    let warmth = look.lamplight * f32(layer.rank == 1u) * saturate(1.0 - 0.5 * dot(offset, offset));
    return mix(tint, look.lamp_color.rgb, 0.6 * warmth) * look.brightness;
}

// What is drawn for a flake. Each matrix takes a corner of the square from -1 to 1: the one to its offset from the
// flake's centre in the world, and the other to the same point on the flake's own unit circle.
struct Quad {
    to_offset: mat2x2f,
    to_spot: mat2x2f,
}

// The upright box round the ellipse that `shape` makes of the unit circle. A software renderer fills it as a rectangle,
// far faster than two triangles, as long as no varying is flat and every one is exactly linear.
fn box_round(shape: mat2x2f) -> Quad {
    let half = sqrt(shape[0] * shape[0] + shape[1] * shape[1]);
    let scale = half / determinant(shape);
    return Quad(mat2x2f(half.x, 0.0, 0.0, half.y), mat2x2f(vec2f(shape[1].y, -shape[0].y) * scale.x, vec2f(-shape[1].x, shape[0].x) * scale.y));
}

// `origin + axes * corner`, from terms so coarse that their sum needs no rounding.
fn exactly_linear(origin: vec2f, axes: mat2x2f, corner: vec2f) -> vec2f {
    const STEPS = 65536.0;
    return (round(origin * STEPS) + round(axes[0] * STEPS) * corner.x + round(axes[1] * STEPS) * corner.y) / STEPS;
}

fn square_corner(index: u32) -> vec2f {
    return vec2f(vec2i(vec2u(index & 1u, index >> 1u))) * 2.0 - 1.0;
}

// How many times its own width a flake is drawn out along its path.
fn streak_of(flake: Flake, radius: f32) -> f32 {
    let blur = flake.velocity * (0.5 * look.streak / radius);
    return sqrt(1.0 + dot(blur, blur));
}

fn stretch_along_path(flake: Flake, streak: f32) -> mat2x2f {
    let extra = flake.velocity * ((streak - 1.0) / (dot(flake.velocity, flake.velocity) + 1e-12));
    return mat2x2f(vec2f(1.0, 0.0) + extra * flake.velocity.x, vec2f(0.0, 1.0) + extra * flake.velocity.y);
}

// The share of a pellet's height that is under the snow.
fn sunk_share(flake: Flake) -> f32 {
    return select(0.0, 1.0 - f32(timer_of(flake)) / f32(layer.sink), kind_of(flake) == PELLET && state_of(flake) == MELTING);
}

// Spindrift is drawn as puffs of powder: up to this wide at the nearest hill, and faint.
const PUFF_SIZE = 0.03;
const PUFF_OPACITY = 0.2;

// Where to put the corners of a flake that is not to be drawn.
const NOWHERE = vec4f(2.0, 2.0, 0.0, 1.0);
