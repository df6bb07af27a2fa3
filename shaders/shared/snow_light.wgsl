// How lying snow is lit, for ridges and for the cover on them alike.

struct Plane {
    rank: u32,
    seed: u32,
    // How large things look at this distance.
    scale: f32,
    haze: f32,
    // The height at which the next ridge forward hides this one, and mist gathers.
    valley: f32,
}

@group(0) @binding(11) var<uniform> plane: Plane;

// From -1, when the light is well to the left, to 1.
fn light_side(x: f32) -> f32 {
    let offset = (look.moon.x - x) * 2.5;
    return offset * inverseSqrt(1.0 + offset * offset);
}

// Snow shines most on the line from the moon to the viewer.
fn sheen(x: f32) -> f32 {
    let aside = (x - look.moon.x) / 0.55;
    return exp(-aside * aside) * mix(0.5, 1.0, look.moonlight);
}

// The light on the top of a ridge: 0 is full shadow and 1 full light.
fn crest_light(x: f32, slope: f32) -> f32 {
    return 0.62 + 0.2 * sheen(x) + clamp(-0.8 * slope * light_side(x), -0.22, 0.2);
}

fn snow_color(light: f32, point: vec2f) -> vec3f {
    let lit = mix(1.0, light, look.relief);
    var color = mix(look.snow_shadow.rgb, look.snow_light.rgb, lit);
    if plane.rank == 1u {
        let offset = (point - look.lamp + vec2f(0.0, 0.018)) / vec2f(0.13, 0.036);
        let spread = 1.0 + dot(offset, offset);
        color = mix(color, mix(look.lamp_color.rgb, vec3f(1.0, 0.82, 0.76), 0.55), look.lamplight * (0.3 + 0.6 * lit) / (spread * spread));
    }
    return mix(color, look.haze_color.rgb, plane.haze);
}

// How much of a pixel lies under a line that is `below` above its centre.
fn coverage_under(below: f32, slope: f32) -> f32 {
    let smoothed = saturate(below * inverseSqrt(1.0 + slope * slope) / pixel() + 0.5);
    return mix(step(0.0, below), smoothed, look.antialias);
}
