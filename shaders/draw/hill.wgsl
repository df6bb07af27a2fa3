// The nearest hill's mesh, shaded as snow. It shows until the land is painted, and for good where there is none.

struct Corner {
    @location(0) position: vec2f,
    // The curve above this corner: its height, its slope, and its slope over a wide stretch.
    @location(1) crest: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) crest: vec3f,
    @location(1) lit_snow: vec3f,
    @location(2) shaded_snow: vec3f,
}

@vertex
fn vertex(corner: Corner) -> Point {
    // The top edge is lifted to make room for the smoothing, which the fragments cut back to the curve.
    let lift = select(0.0, pixel() * (1.0 + abs(corner.crest.y)), corner.position.y >= corner.crest.x);
    let clip = to_clip(corner.position + vec2f(0.0, lift));
    return Point(clip, corner.crest, tone(light.lit_snow), tone(light.shaded_snow));
}

// From -1, when the light is well to the left, to 1.
fn light_side(x: f32) -> f32 {
    let offset = (sky.moon.x - x) * 2.5;
    return offset * inverseSqrt(1.0 + offset * offset);
}

// Snow shines most on the line from the moon to the viewer.
fn sheen(x: f32) -> f32 {
    return exp(-squared((x - sky.moon.x) / 0.55)) * mix(0.5, 1.0, sky.has_moon);
}

// Wind-built drifts, one behind the other: each has a lit lip and a soft shadow in front of it.
fn drifts(point: vec2f, below: f32) -> f32 {
    // The ground comes towards the viewer, so its pattern grows down the screen.
    let nearness = sqrt(below + 0.004);
    let ground = vec2f(point.x, nearness * 9.0);
    let swell = noise(view.seed, ground * vec2f(1.9, 0.5));
    let ripple = noise(view.seed + 1u, ground * vec2f(7.0, 1.3) + swell.x);
    let row = ground.y * 0.8 + 0.72 * swell.x + 0.12 * ripple.x;
    let across = fract(row);
    let lip = smoothstep(0.0, 0.05 + 3.0 * pixel() / nearness, across) * squared(1.0 - across);
    let strength = smoothstep(-0.5, 0.7, noise(view.seed + 2u, vec2f(ground.x * 2.6, floor(row) * 7.0)).x);
    let slopes = 0.035 * swell.y * light_side(point.x) + 0.035 * swell.z + 0.012 * ripple.z;
    return (0.24 * strength * (lip - 0.25 * sin(3.14159 * across)) + slopes) * smoothstep(0.0, 0.03, below);
}

@fragment
fn fragment(in: Point) -> Painted {
    let point = to_world(in.clip.xy);
    let below = max(in.crest.x - point.y, 0.0);
    let slope = mix(in.crest.z, in.crest.y, exp(-below / 0.03));
    // 0 is full shadow and 1 full light.
    let on_body = 0.2 + 0.16 * sheen(point.x) - 0.55 * below;
    let on_crest = 0.62 + 0.2 * sheen(point.x) + clamp(-0.8 * slope * light_side(point.x), -0.22, 0.2);
    let rounded = mix(on_body, on_crest, 0.72 * exp(-below / 0.075) + 0.28 * exp(-below / 0.008));
    let lit = rounded + drifts(point, below) + 1.1 * glint(point, 0.02 + 0.13 * sheen(point.x));
    let color = mix(in.shaded_snow, in.lit_snow, mix(1.0, lit, light.relief));
    return paint_near(color, coverage_under(in.crest.x - point.y, in.crest.y), in.clip.xy);
}
