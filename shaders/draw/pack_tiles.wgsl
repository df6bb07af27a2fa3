// Lists the tiles of a see-through frame that hold anything, so that only those have to be read back.
// A workgroup takes a tile. The list's order depends on scheduling, but each entry says where it belongs.

import constants::{TILE_HEIGHT, TILE_WIDTH};

struct Tile {
    // Counted row by row.
    number: u32,
    // Blue, green, red and alpha.
    pixels: array<u32, TILE_PIXELS>,
}

struct PackedTiles {
    count: atomic<u32>,
    tiles: array<Tile>,
}

var frame: texture_2d<f32>;
var<storage, read_write> list: PackedTiles;

const TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT;

var<workgroup> holds_anything: atomic<u32>;
var<workgroup> slot: u32;

fn pixel_at(place: vec2u) -> u32 {
    let size = textureDimensions(frame);
    return select(0u, pack4x8unorm(textureLoad(frame, min(place, size - 1u), 0).bgra), all(place < size));
}

// Each invocation takes a column.
@compute @workgroup_size(TILE_WIDTH)
fn pack_tile(
    @builtin(workgroup_id) tile: vec3u,
    @builtin(num_workgroups) tiles: vec3u,
    @builtin(local_invocation_index) column: u32,
) {
    let top = tile.xy * vec2u(TILE_WIDTH, TILE_HEIGHT) + vec2u(column, 0u);
    var bits = 0u;
    for (var row = 0u; row < TILE_HEIGHT; row++) {
        bits |= pixel_at(top + vec2u(0u, row));
    }
    atomicOr(&holds_anything, bits);
    workgroupBarrier();

    let is_wanted = atomicLoad(&holds_anything) != 0u;
    if is_wanted && column == 0u {
        slot = atomicAdd(&list.count, 1u);
        list.tiles[slot].number = tile.y * tiles.x + tile.x;
    }
    workgroupBarrier();

    if is_wanted {
        for (var row = 0u; row < TILE_HEIGHT; row++) {
            list.tiles[slot].pixels[row * TILE_WIDTH + column] = pixel_at(top + vec2u(0u, row));
        }
    }
}
