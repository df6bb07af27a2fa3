// Draws billboards whose texels each hide by their own distance. Flat billboards are kept apart, for the early depth
// test.

import package::vista::standing_billboard::depth_at;
@if(WINTER) import package::vista::winter_billboard::{Point, billboard_at, vertex};
@if(!WINTER) import package::autumn::seasoned_billboard::{Point, vertex};
@if(BARE) import package::autumn::bare_billboard::billboard_at;
@if(FORECAST) import package::autumn::forecast_billboard::billboard_at;

struct DeepGBuffer {
    @location(0) surface: vec4f,
    @location(1) facing: vec4f,
    @location(2) body: vec4f,
    @location(3) finish: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: Point) -> DeepGBuffer {
    let billboard = billboard_at(in);
    let depth = depth_at(max(billboard.body.x, 1.0));
    return DeepGBuffer(billboard.surface, billboard.facing, billboard.body, billboard.finish, depth);
}
