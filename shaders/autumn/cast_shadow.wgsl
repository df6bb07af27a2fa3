// Draws billboards into a shadow map, before winter.

import package::autumn::calendar::{both_seasons_at, calendar_of, coverages_at, is_sward, sunk, unless_buried};
import package::shared::light::light;
import package::shared::noise::{bytes, hash2};
import package::vista::billboard::Thing;
import package::vista::shadow_billboard::{corner_of, stops_light};

// Grass is thinner than its billboards show from the side.
const SWARD_SOLIDITY = 0.7;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) sprite: vec3f,
    @location(1) @interpolate(flat) calendar: vec4f,
}

@vertex
fn vertex(thing: Thing) -> Point {
    let calendar = calendar_of(thing);
    let corner = corner_of(sunk(thing, calendar));
    return Point(unless_buried(corner.clip, calendar), corner.sprite, calendar);
}

@fragment
fn fragment(in: Point) {
    let lot = bytes(hash2(u32(in.clip.x), u32(in.clip.y))).x;
    let solid = coverages_at(light.snowed, both_seasons_at(in.sprite, in.calendar, lot));
    if !stops_light(max(solid.x, solid.y * select(1.0, SWARD_SOLIDITY, is_sward())), in.clip.xy) {
        discard;
    }
}
