// Adds each mote of dust to the one cell that it lies in, which costs far less than a triangle.

@group(0) @binding(2) var<storage, read> flakes: array<Flake>;
@group(0) @binding(16) var<storage, read_write> dust: array<atomic<u32>>;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = layer.full_flakes + id.x;
    if slot >= layer.running {
        return;
    }
    // Only these fields matter: dust is too fine for the lag behind the last tick to show.
    var flake: Flake;
    flake.position = flakes[slot].position;
    flake.status = flakes[slot].status;
    flake.alpha = flakes[slot].alpha;
    flake.generation = flakes[slot].generation;
    let place = to_pixel(flake.position);
    let traits = roll(slot, flake.generation);
    if any(place < vec2f(0.0)) || any(place >= view.pixels) || is_hidden_at(place, nearness_of(flake, traits)) {
        return;
    }
    let cells_across = layer.dust_size * view.pixels.y / f32(style.dust_cell);
    let light = opacity_of(flake, traits, slot) * 0.7853982 * cells_across * cells_across;
    let cell = vec2u(place / f32(style.dust_cell));
    let row_length = u32(ceil(view.pixels.x / f32(style.dust_cell)));
    atomicAdd(&dust[cell.y * row_length + cell.x], u32(light * DUST_PER_UNIT + 0.5));
}
