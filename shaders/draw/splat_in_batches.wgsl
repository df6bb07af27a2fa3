// Splats a layer's dust on a software adapter, where starting a thread costs more than a mote does.

import constants::{FLAKE_BATCH, FLAKE_GROUP};
import package::draw::mote::{dust_grid, splat};
import package::shared::batch::{batch_of, slot_in};
import package::shared::layer::{layer, layer_settings};

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    layer = layer_settings;
    let grid = dust_grid();
    let batch = batch_of(id.x, layer.full_flakes);
    for (var index = 0u; index < min(batch.count, FLAKE_BATCH); index++) {
        splat(slot_in(batch, index), grid);
    }
}
