// What ice and water share. A mirrored ray stays in its own column of pixels, so it meets only what its strip shows.

import constants::FOCAL_LENGTH;
import package::shared::view::view;
import package::vista::sample::{MIRROR, to_strip};
import package::vista::shade::material_corner;
import package::vista::shown::shown_at;

var lit_strip: texture_2d<f32>;

// The row at which a ray that climbs at this slope ends.
// It climbs the column evenly as one over its distance falls to 0.
fn last_row_of(climb: f32) -> f32 {
    return to_strip(vec2f(0.0, view.horizon + FOCAL_LENGTH * climb)).y;
}

// The distance of what a pixel shows, or `otherwise` if that cannot be mirrored.
fn mirrorable_at(column: i32, row: f32, otherwise: f32) -> f32 {
    let there = shown_at(vec2i(column, i32(max(row, 0.0))));
    return select(there.x, otherwise, there.y == MIRROR);
}

fn lit_at(column: i32, row: f32) -> vec4f {
    return textureLoad(lit_strip, vec2i(column, i32(max(row, 0.0))), 0);
}

// A surface's own light with a share of what it mirrors. The sky shows in it as far as that is sky.
fn with_reflection(own: vec3f, mirrored: vec4f, mirroring: f32) -> vec4f {
    return vec4f(own + mirroring * mirrored.rgb, 1.0 - mirroring * (1.0 - mirrored.a));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return material_corner(corner, MIRROR);
}
