// Where a flake is drawn and how bright, whichever way it is drawn.

// The nearest plane at each pixel.
@group(0) @binding(15) var nearness: texture_2d<f32>;

// The fields of a flake as vertex attributes, read straight from the simulation's buffer.
struct Instance {
    @location(0) motion: vec4f,
    // Status, age and generation.
    @location(1) life: vec3u,
    @location(2) alpha: f32,
}

fn flake_of(instance: Instance) -> Flake {
    return Flake(instance.motion.xy, instance.motion.zw, instance.life.x, instance.life.y, instance.life.z, instance.alpha);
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
    let thinning = saturate(f32(i32(layer.running - slot)) / layer.fading);
    return min(flake.alpha * mix(0.42, 1.0, min(traits.scale, 1.0)) * (1.0 + moonlit), 1.0) * thinning;
}

fn tint_of(flake: Flake, choice: f32) -> vec3f {
    let tint = look.tints[min(u32(choice * f32(look.tint_count)), look.tint_count - 1u)].rgb;
    let offset = (flake.position - look.lamp) / 0.13;
    let warmth = look.lamplight * f32(layer.rank == 1u) * saturate(1.0 - 0.5 * dot(offset, offset));
    return mix(tint, look.lamp_color.rgb, 0.6 * warmth) * look.brightness;
}

// The corners of the smallest triangle round the unit circle, the first at the top.
fn corner_of(index: u32) -> vec2f {
    return select(vec2f((f32(index) * 2.0 - 3.0) * 1.7320508, -1.0), vec2f(0.0, 2.0), index == 0u);
}

// How many times its own width a flake is drawn out along its path.
fn streak_of(flake: Flake, radius: f32) -> f32 {
    let blur = flake.velocity * (0.5 * look.streak / radius);
    return sqrt(1.0 + dot(blur, blur));
}

fn streaked(offset: vec2f, flake: Flake, streak: f32) -> vec2f {
    let along = dot(offset, flake.velocity) / (dot(flake.velocity, flake.velocity) + 1e-12);
    return offset + flake.velocity * along * (streak - 1.0);
}

// The share of a pellet's height that is under the snow.
fn sunk_share(flake: Flake) -> f32 {
    return select(0.0, 1.0 - f32(ticks_left(flake)) / f32(layer.sink), kind_of(flake) == PELLET && state_of(flake) == MELTING);
}

// Spindrift is drawn as puffs of powder: this many times wider than a flake, and faint.
const PUFF_SIZE = 0.03;
const PUFF_OPACITY = 0.2;

// Where to put the corners of a triangle that is not to be drawn.
const NOWHERE = vec4f(2.0, 2.0, 0.0, 1.0);
