// A ridge's mesh, shaded as snow.

// Not a uniform, because a software renderer would then shade every pixel both ways.
override IS_MOUNTAINS: bool;

struct Corner {
    @location(0) position: vec2f,
    // The curve above this corner: its height, its slope, and its slope over a wide stretch.
    @location(1) crest: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) crest: vec3f,
}

@vertex
fn vertex(corner: Corner) -> Point {
    // The top edge is lifted to make room for the smoothing, which the fragments cut back to the curve.
    let lift = select(0.0, pixel() * (1.0 + abs(corner.crest.y)), corner.position.y >= corner.crest.x);
    return Point(to_clip(corner.position + vec2f(0.0, lift)), corner.crest);
}

// Wind-built drifts, one behind the other: each has a lit lip and a soft shadow in front of it.
fn drifts(point: vec2f, below: f32) -> f32 {
    // The ground comes towards the viewer, so its pattern grows down the screen.
    let nearness = sqrt(below / plane.scale + 0.004);
    let ground = vec2f(point.x / plane.scale, nearness * 9.0);
    let swell = noise(plane.seed, ground * vec2f(1.9, 0.5));
    let ripple = noise(plane.seed + 1u, ground * vec2f(7.0, 1.3) + swell.x);
    let row = ground.y * 0.8 + 0.72 * swell.x + 0.12 * ripple.x;
    let across = fract(row);
    let lip = smoothstep(0.0, 0.05 + 3.0 * pixel() / (nearness * plane.scale), across) * (1.0 - across) * (1.0 - across);
    let strength = smoothstep(-0.5, 0.7, noise(plane.seed + 2u, vec2f(ground.x * 2.6, floor(row) * 7.0)).x);
    let slopes = 0.035 * swell.y * light_side(point.x) + 0.035 * swell.z + 0.012 * ripple.z;
    return (0.24 * strength * (lip - 0.25 * sin(3.14159 * across)) + slopes) * smoothstep(0.0, 0.03, below / plane.scale);
}

// The slope across the screen of noise that is folded into sharp spurs.
fn spurs(seed: u32, spot: vec2f, frequency: f32, skew: f32) -> f32 {
    let sample = noise(seed, vec2f(spot.x + skew * spot.y, 0.62 * spot.y - 0.5 * skew * spot.x) * frequency);
    let softness = 2.0 * frequency * pixel();
    return -(sample.y - 0.5 * skew * sample.z) * sample.x * inverseSqrt(sample.x * sample.x + softness * softness);
}

// Spurs and gullies run down from a mountain's crest, and the faces that look at the light are bright.
fn mountain_faces(point: vec2f, below: f32, slope: f32) -> f32 {
    let spot = point + 0.004 * noise(plane.seed, point * 70.0).yz * 0.5 + vec2f(0.6 * below * slope, 0.0);
    let relief = 0.42 * spurs(plane.seed + 1u, spot, 13.0, 0.5) + 0.3 * spurs(plane.seed + 2u, spot, 29.0, -0.55) + 0.16 * spurs(plane.seed + 3u, spot, 67.0, 0.3);
    let offset = (look.moon.x - point.x) * 9.0;
    let facing = -(1.5 * slope + relief) * offset * inverseSqrt(1.0 + offset * offset) * 2.0;
    return 0.62 * facing * inverseSqrt(1.0 + facing * facing);
}

// The light comes from behind, so firs throw their shadows towards the viewer.
fn cast_shadow(point: vec2f, below: f32) -> f32 {
    var open = 1.0;
    for (var index = 0u; index < look.shadow_count; index++) {
        let caster = look.shadows[index];
        let up = below / (0.42 * caster.y);
        let middle = caster.x + clamp((caster.x - look.moon.x) * 1.6, -1.5, 1.5) * below;
        let half_width = caster.z * (1.0 - up);
        let blur = 0.012 + 0.3 * below;
        open *= 1.0 - smoothstep(-blur, blur, half_width - abs(point.x - middle)) * (1.0 - smoothstep(0.2, 1.1, up));
    }
    return 1.0 - open;
}

fn glint(point: vec2f) -> f32 {
    let cell = vec2u(point * 90.0);
    let bits = hash2(hash(plane.seed + cell.x), cell.y);
    let offset = (fract(point * 90.0) - 0.2 - 0.6 * bytes(bits).xy) / 90.0;
    let radius = max(0.0006, 0.6 * pixel());
    let is_lit = unit(hash(bits)) < 0.02 + 0.13 * sheen(point.x);
    return f32(is_lit) * bytes(bits).z * exp(-dot(offset, offset) / (radius * radius)) * (0.0006 * 0.0006) / (radius * radius);
}

@fragment
fn fragment(in: Point) -> Painted {
    let point = to_world(in.clip.xy);
    let below = max(in.crest.x - point.y, 0.0);
    let reach = sqrt(plane.scale);
    let body = 0.2 + 0.16 * sheen(point.x) - 0.55 * below;
    let slope = mix(in.crest.z, in.crest.y, exp(-below / 0.03));
    var light = mix(body, crest_light(point.x, slope), 0.72 * exp(-below / (0.075 * reach)) + 0.28 * exp(-below / (0.008 * reach)));
    if IS_MOUNTAINS {
        light = 0.72 - 1.9 * below + mountain_faces(point, below, in.crest.z) * exp(-below / 0.2);
    } else {
        light += drifts(point, below);
    }
    if !IS_MOUNTAINS && plane.rank == 1u {
        let shadow = cast_shadow(point, below);
        light += look.glints * (1.0 - shadow) * 1.1 * glint(point) - shadow * mix(0.12, 0.2, look.moonlight);
    }
    var color = snow_color(light, point);
    if plane.rank > 1u {
        let billow = 0.02 * noise(plane.seed + 4u, point * vec2f(4.0, 16.0)).x;
        let mist = (1.0 - smoothstep(-0.04, 0.11, point.y - plane.valley + billow)) * smoothstep(0.0, 0.04, below);
        color = mix(color, look.haze_color.rgb, min(1.3 * plane.haze, 1.0) * mist);
    }
    return paint(color, coverage_under(in.crest.x - point.y, in.crest.y), plane.rank, in.clip.xy);
}
