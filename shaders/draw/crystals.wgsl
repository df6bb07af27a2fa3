// Near flakes: crystals and clumps that spin and tumble, pellets, and the blurred discs of the foreground.

@group(0) @binding(12) var pictures: texture_2d_array<f32>;
@group(0) @binding(13) var smooth_sampler: sampler;

// Whether nearer ridges can hide this layer. Looking that up is a large part of a fragment's cost.
override CAN_BE_HIDDEN: bool;

const SMALLEST_RADIUS = 1.3;
// The radius of the blur of a flake at twice the scale of the nearest hill, which is in focus.
const DEFOCUS = 0.0068;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    // Which picture, and which of its mipmaps.
    @location(2) @interpolate(flat) source: vec2f,
}

fn turned(point: vec2f, phase: u32) -> vec2f {
    let turn = vec2f(wave(phase), wave(phase - 0x40000000u));
    return vec2f(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

// The phase of something that turns by `rate` each tick of the flake's flight.
fn phase_of(flake: Flake, start: f32, rate: f32) -> u32 {
    let step = i32(rate * 4294967296.0);
    let behind = i32(f32(step) * look.lag / TICK) * i32(state_of(flake) == FALLING);
    return u32(start * 4278190080.0) + flake.age * bitcast<u32>(step) - bitcast<u32>(behind);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32, instance: Instance) -> Point {
    let flake = flake_of(instance);
    let traits = roll(slot, flake.generation);
    let choice = further(traits, 6u);
    let pose = further(traits, 7u);
    var opacity = opacity_of(flake, traits, slot);
    var radius = 0.5 * traits.size;
    var spot = corner_of(corner);

    let is_crystal = traits.size >= look.crystal_size * max(traits.scale, 1.0) || look.clump_count == 0u;
    let clump = f32(look.crystal_count) + floor(choice.y * 0.999 * f32(look.clump_count));
    var picture = FIRST_CRYSTAL + select(clump, floor(choice.y * 0.999 * f32(look.crystal_count)), is_crystal);
    // A plate rocks about one axis as it spins about the other, and flashes as it turns to face the viewer.
    let tilt = wave(phase_of(flake, pose.x, mix(0.08, 0.22, pose.y) * TICK));
    let flattening = 1.0 - look.tumble * mix(0.15, 0.85, pose.z) * tilt * tilt;
    var offset = turned(spot, phase_of(flake, choice.z, (choice.w * 2.0 - 1.0) * look.spin));
    offset = turned(offset * vec2f(1.0, flattening), bitcast<u32>(i32((pose.w - 0.5) * 1.2e9)));
    opacity *= mix(0.6, 1.0, flattening);

    if kind_of(flake) == PELLET {
        // Raising the triangle's base cuts off what has sunk into the snow.
        let base = 2.0 * sunk_share(flake) - 1.0;
        spot = select(vec2f(spot.x * (2.0 - base) / 3.0, base), spot, corner == 0u);
        offset = spot;
        radius = traits.pellet_radius;
        picture = PELLET_PICTURE;
    } else if kind_of(flake) == SPINDRIFT {
        radius = PUFF_SIZE * traits.scale * (0.2 + 0.4 * choice.y);
        opacity *= PUFF_OPACITY;
        picture = PUFF_PICTURE;
    }

    // A blurred flake keeps its total light.
    let blur = DEFOCUS * max(traits.scale - 1.0, 0.0) * max(traits.scale - 1.0, 1.0);
    var drawn = max(sqrt(radius * radius + blur * blur), SMALLEST_RADIUS * pixel());
    if blur > 0.45 * radius {
        offset = spot;
        picture = select(PUFF_PICTURE, DISC_PICTURE, blur > 1.2 * radius);
        opacity *= select(1.0, 0.7, is_crystal);
    }
    let streak = streak_of(flake, drawn);
    opacity *= radius * radius / (drawn * drawn * streak);

    let texels = PICTURE_SIDE / (2.0 * PICTURE_REACH * drawn);
    let smear = select(0.0, 0.5 * blur + 0.3 * (streak - 1.0) * drawn, picture >= FIRST_CRYSTAL);
    let level = clamp(log2(texels * (pixel() + smear)), 0.0, 4.0);
    let clip = to_clip(drawn_position(flake) + streaked(offset * drawn * (1.0 + 0.04 * level), flake, streak));
    let uv = 0.5 + spot * vec2f(0.5, -0.5) * (1.0 + 0.04 * level) / PICTURE_REACH;
    return Point(select(clip, NOWHERE, flake.alpha <= 0.0), uv, vec4f(tint_of(flake, choice.x), 1.0) * opacity, vec2f(picture, level));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let color = in.color * textureSampleLevel(pictures, smooth_sampler, in.spot, i32(in.source.x), in.source.y);
    if CAN_BE_HIDDEN {
        return color * f32(!is_hidden_at(in.clip.xy));
    }
    return color;
}
