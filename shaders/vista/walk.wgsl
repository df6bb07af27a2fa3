// Finds how far away the ground is at each pixel. A column of pixels is one line on the map, so one walk along that
// line, from near to far, fills it from the bottom up.

@group(0) @binding(23) var heights: texture_2d<f32>;
@group(0) @binding(31) var ground_distances: texture_storage_2d<r32float, write>;

@compute @workgroup_size(WALK_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let column = column_at(sight_through(sampled_point(vec2f(f32(id.x) + 0.5, 0.0))).x);
    let left = min(i32(column), i32(country.cells.x) - 2);
    var pixel_row = i32(this_sample.pixels.y) - 1;
    // The distance of the last step, and the row of the picture at which its ground shows.
    var last = vec2f(NEAREST, 1e6);
    for (var row = 0; row < i32(textureDimensions(heights).y); row++) {
        let on_left = textureLoad(heights, vec2i(left, row), 0).r;
        let on_right = textureLoad(heights, vec2i(left + 1, row), 0).r;
        let height = max(mix(on_left, on_right, column - f32(left)), country.ice_level);
        let distance = distance_at(f32(row));
        let shown_at = to_strip(project(vec3f(0.0, height, distance))).y - 0.5;
        for (; pixel_row >= 0 && f32(pixel_row) > shown_at; pixel_row--) {
            let between = mix(last.x, distance, (last.y - f32(pixel_row)) / (last.y - shown_at));
            textureStore(ground_distances, vec2i(i32(id.x), pixel_row), vec4f(between));
        }
        last = vec2f(distance, shown_at);
    }
    for (; pixel_row >= 0; pixel_row--) {
        textureStore(ground_distances, vec2i(i32(id.x), pixel_row), vec4f(SKY_DISTANCE));
    }
}
