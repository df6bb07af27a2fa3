// The ground's height in each cell of the fan, in metres above the ice.

import package::vista::country::country;

var heights: texture_2d<f32>;

fn height_in(cell: vec2i) -> f32 {
    return textureLoad(heights, clamp(cell, vec2i(0), vec2i(country.cells) - 1), 0).r;
}
