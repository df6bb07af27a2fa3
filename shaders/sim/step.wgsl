// Steps a layer's flakes on a graphics card, which has a thread to spare for each.

import constants::FLAKE_GROUP;
import package::shared::layer::layer;
import package::sim::coast::coast;
import package::sim::flakes::live;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < layer.running && !coast(id.x) {
        live(id.x);
    }
}
