// Splats a layer's dust on a graphics card, with a thread for each mote.

import constants::FLAKE_GROUP;
import package::draw::mote::{dust_grid, splat};
import package::shared::layer::layer;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = layer.full_flakes + id.x;
    if slot < layer.running {
        splat(slot, dust_grid());
    }
}
