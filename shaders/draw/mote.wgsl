// Adds a mote of dust to the one cell that it lies in, which costs far less than a triangle.

import constants::{DUST_PER_UNIT, DUST_ROW_STEP};
import package::shared::flake::{Flake, roll};
import package::shared::flake_light::{is_hidden_at, nearness_of, opacity_of, to_pixel};
import package::shared::flake_style::style;
import package::shared::layer::layer;
import package::shared::noise::TURN;
import package::shared::view::view;

var<storage, read> flakes: array<Flake>;
var<storage, read_write> dust: array<atomic<u32>>;

// The cells that dust is summed in.
struct Grid {
    cells_a_pixel: f32,
    row_length: u32,
    // What a wholly opaque mote adds to one.
    full_light: f32,
}

fn dust_grid() -> Grid {
    let cells_a_pixel = 1.0 / f32(style.dust_cell);
    let row_length = ceil(ceil(view.pixels.x / f32(style.dust_cell)) / DUST_ROW_STEP) * DUST_ROW_STEP;
    let radius = 0.5 * layer.dust_size * view.pixels.y * cells_a_pixel;
    return Grid(cells_a_pixel, u32(row_length), 0.5 * TURN * radius * radius * DUST_PER_UNIT);
}

fn splat(slot: u32, grid: Grid) {
    // Only these fields matter: dust is too fine for the lag behind the last tick to show.
    var flake: Flake;
    flake.position = flakes[slot].position;
    flake.status = flakes[slot].status;
    flake.alpha = flakes[slot].alpha;
    flake.generation = flakes[slot].generation;
    let place = to_pixel(flake.position);
    let traits = roll(slot, flake.generation);
    if any(place < vec2f(0.0)) | any(place >= view.pixels) | is_hidden_at(place, nearness_of(flake, traits)) {
        return;
    }
    let cell = vec2u(vec2i(place * grid.cells_a_pixel));
    atomicAdd(&dust[cell.y * grid.row_length + cell.x], u32(opacity_of(flake, traits, slot) * grid.full_light + 0.5));
}
