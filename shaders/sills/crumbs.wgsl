// A pile that has been shed: a crumb falls from each of its cells, and fades.

// In world units and seconds.
const GRAVITY = 0.55;
const SCATTER = 0.035;
// The most seconds that a crumb hangs on.
const CLINGING = 0.25;
// A crumb's radius against the pile's depth, at the least and at the most.
const CRUMB = vec2f(0.12, 0.42);

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) opacity: f32,
}

@vertex
fn vertex(corner: Corner) -> Point {
    const CORNERS = array(0u, 1u, 2u, 2u, 1u, 3u);
    let sill = sill_of(corner);
    let cell = corner.vertex / 6u;
    let depth = depth_in(corner.slot, i32(cell));
    let chance = bytes(hash2(cell, corner.slot));
    let age = max(sill.shed_for - CLINGING * chance.x, 0.0);
    let radius = depth * mix(CRUMB.x, CRUMB.y, chance.y * chance.y);

    let start = sill.top_left + vec2f((f32(cell) + 0.5) * cell_width(sill), mix(radius, depth - radius, chance.z));
    let fall = vec2f(SCATTER * (2.0 * chance.w - 1.0) * age, -0.5 * GRAVITY * mix(0.35, 1.0, chance.y) * age * age);
    let index = CORNERS[corner.vertex % 6u];
    let spot = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let opacity = ramp(SHEDDING_SECONDS, 0.25 * SHEDDING_SECONDS, sill.shed_for);
    return Point(to_clip(start + fall + spot * radius), spot, opacity);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let outward = length(in.spot);
    let color = mix(LIT, EDGE, ramp(0.45, 1.0, outward));
    return vec4f(color * view.brightness, 1.0) * ramp(1.0, 0.75, outward) * in.opacity;
}
