// The mist map: small pictures of the mist in front of each of a row of distances, laid out in a grid.

import constants::{FARTHEST, MIST_COLUMNS, MIST_SLICES};
import package::vista::country::country;

fn mist_folds() -> f32 {
    return log(FARTHEST / country.mist_starts);
}

fn mist_distance(slice: f32) -> f32 {
    return country.mist_starts * exp(mist_folds() * slice / (MIST_SLICES - 1.0));
}

fn mist_slice(distance: f32) -> f32 {
    return saturate(log(distance / country.mist_starts) / mist_folds()) * (MIST_SLICES - 1.0);
}

// The column and the row of a slice's picture.
fn mist_tile(slice: f32) -> vec2f {
    let row = floor((slice + 0.5) / MIST_COLUMNS);
    return vec2f(slice - row * MIST_COLUMNS, row);
}

const MIST_TILES = vec2f(MIST_COLUMNS, MIST_SLICES / MIST_COLUMNS);
