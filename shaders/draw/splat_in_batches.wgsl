// Splats a layer's dust on a software adapter, where starting a thread costs more than a mote does.

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    layer = settings;
    let grid = dust_grid();
    let batch = batch_of(id.x, layer.full_flakes);
    for (var index = 0u; index < min(batch.count, FLAKE_BATCH); index++) {
        splat(slot_in(batch, index), grid);
    }
}
