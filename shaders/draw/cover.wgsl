// The snow that has built up: one thin strip for each ledge.

// Each on scenery and on the hill: how far snow blends down, in its own depths, and how much its side is shaded.
const SKIRT = vec2f(0.15, 0.7);
const ROUNDING = vec2f(0.16, 0.04);

struct Strip {
    // x, top, slope and capacity.
    @location(0) ledge: vec4f,
    @location(1) flags: u32,
    @location(2) depth: f32,
}

struct Point {
    @builtin(position) clip: vec4f,
    // The ledge's top, the snow's depth, the slope, and how far the snow blends down into what it lies on.
    @location(0) @interpolate(flat) snow: vec4f,
    // How much darker it is at the bottom than at the top.
    @location(1) @interpolate(flat) rounding: f32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, strip: Strip) -> Point {
    let top = strip.ledge.y;
    let is_on_hill = (strip.flags & ON_HILL) != 0u;
    let skirt = pixel() + select(SKIRT.x, SKIRT.y, is_on_hill) * strip.depth;
    let rim = pixel() * (1.0 + abs(strip.ledge.z));
    let y = select(top - skirt, top + strip.depth + rim, corner >= 2u);
    let x = strip.ledge.x + (f32(corner & 1u) - 0.5) * CELL * f32(strip.depth > 0.0);
    let rounding = select(ROUNDING.x, ROUNDING.y, is_on_hill);
    return Point(to_clip(vec2f(x, y)), vec4f(top, strip.depth, strip.ledge.z, skirt), rounding);
}

@fragment
fn fragment(in: Point) -> Painted {
    let point = to_world(in.clip.xy);
    let depth = in.snow.y;
    let below = in.snow.x + depth - point.y;
    let shade = 1.0 + light.relief * in.rounding * (1.0 - 1.5 * smoothstep(0.0, 1.2 * depth + 0.002, below));
    let blend = smoothstep(-in.snow.w, 0.0, point.y - in.snow.x) * min(depth / pixel(), 1.0);
    let coverage = coverage_under(below, in.snow.z) * blend * (1.0 - nearness_under(in.clip.xy).b);
    return paint_near(snow_light_at(in.clip.xy).rgb * shade, coverage, in.clip.xy);
}
