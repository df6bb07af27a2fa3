// Finds how far away the ground is at each pixel. A column of pixels is one line on the map, so one walk along that
// line, from near to far, fills it from the bottom up.

import constants::{NEAREST, WALK_GROUP};
import package::shared::finite::storable;
import package::shared::view::{project, sight_through};
import package::vista::country::{column_at, country, distance_at};
import package::vista::sample::{SKY_DISTANCE, sampled_point, to_strip};

var heights: texture_2d<f32>;
var ground_distances: texture_storage_2d<r32float, write>;

// No texture has more.
const MOST_ROWS = 32768;

@compute @workgroup_size(WALK_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let column = column_at(sight_through(sampled_point(vec2f(f32(id.x) + 0.5, 0.0))).x);
    let left = min(i32(column), i32(country.cells.x) - 2);
    var pixel_row = i32(textureDimensions(ground_distances).y) - 1;
    // The distance of the last step, and the row of the picture at which its ground shows.
    var last = vec2f(NEAREST, 1e6);
    for (var row = 0; row < min(i32(textureDimensions(heights).y), MOST_ROWS); row++) {
        let on_left = textureLoad(heights, vec2i(left, row), 0).r;
        let on_right = textureLoad(heights, vec2i(left + 1, row), 0).r;
        let height = max(mix(on_left, on_right, column - f32(left)), country.ice_level);
        let distance = distance_at(f32(row));
        let shown_at = to_strip(project(vec3f(0.0, height, distance))).y - 0.5;
        for (var filled = 0; filled < MOST_ROWS; filled++) {
            if (pixel_row < 0) | (f32(pixel_row) <= shown_at) {
                break;
            }
            let between = mix(last.x, distance, (last.y - f32(pixel_row)) / (last.y - shown_at));
            textureStore(ground_distances, vec2i(i32(id.x), pixel_row), storable(vec4f(between)));
            pixel_row--;
        }
        last = vec2f(distance, shown_at);
    }
    for (var row = 0; row < min(pixel_row + 1, MOST_ROWS); row++) {
        textureStore(ground_distances, vec2i(i32(id.x), row), vec4f(SKY_DISTANCE));
    }
}
