// What every drawing pass knows about the screen, the colours and the light. Colours are sRGB, in xyz.

struct Look {
    sky_top: vec4f,
    sky_middle: vec4f,
    sky_horizon: vec4f,
    blush: vec4f,
    moon_color: vec4f,
    aurora_color: vec4f,
    aurora_tips: vec4f,
    snow_light: vec4f,
    snow_shadow: vec4f,
    haze_color: vec4f,
    lamp_color: vec4f,
    mean_tint: vec4f,
    tints: array<vec4f, MOST_TINTS>,
    // The x, the height and the half width of each fir that casts a shadow.
    shadows: array<vec4f, MOST_SHADOWS>,
    // The bottom left corner and the size of the background picture.
    picture_box: vec4f,
    aurora_time: Phase,
    pixels: vec2f,
    moon: vec2f,
    lamp: vec2f,
    // The x of the screen's right edge.
    width: f32,
    // Seconds by which flakes are drawn behind the last tick.
    lag: f32,
    brightness: f32,
    seed: u32,
    horizon: f32,
    blush_x: f32,
    aurora_x: f32,
    moon_radius: f32,
    moon_detail: f32,
    // Each of these five is 1 for on and 0 for off.
    moonlight: f32,
    lamplight: f32,
    stars: f32,
    glints: f32,
    antialias: f32,
    relief: f32,
    tint_count: u32,
    shadow_count: u32,
    crystal_size: f32,
    // Turns a tick.
    spin: f32,
    tumble: f32,
    streak: f32,
    // Screen pixels to one side of a cell of the dust's grid.
    dust_cell: u32,
    // The pictures from this one on are clumps; with the user's own sprite there are none.
    crystal_count: u32,
    clump_count: u32,
}

@group(0) @binding(10) var<uniform> look: Look;

// The height of a pixel in world units.
fn pixel() -> f32 {
    return 1.0 / look.pixels.y;
}

fn to_clip(point: vec2f) -> vec4f {
    return vec4f(point / vec2f(look.width, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}

fn to_world(fragment: vec2f) -> vec2f {
    let share = fragment / look.pixels;
    return vec2f(share.x * look.width, 1.0 - share.y);
}

// Noise of just under one level, which breaks up bands and leaves a colour that the screen can show as it is.
fn dither(fragment: vec2f) -> f32 {
    return (unit(hash2(u32(fragment.x), u32(fragment.y))) - 0.5) * (0.98 / 255.0);
}

// What the passes that paint the backdrop write.
struct Painted {
    // Premultiplied. Alpha is how much of the sky is hidden.
    @location(0) color: vec4f,
    // Higher for a nearer plane, blended by maximum. It hides the flakes of farther layers.
    @location(1) nearness: vec4f,
}

fn nearness_of(rank: u32) -> f32 {
    return 1.0 - f32(rank) / 8.0;
}

fn paint(color: vec3f, coverage: f32, rank: u32, fragment: vec2f) -> Painted {
    let shown = color * look.brightness + dither(fragment);
    return Painted(vec4f(shown, 1.0) * coverage, vec4f(nearness_of(rank) * step(0.5, coverage)));
}
