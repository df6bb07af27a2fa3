// Steps a layer's flakes on a software adapter. Each thread takes a batch, lets most of it coast, and then gives the
// rest their whole step. Threads that run in lockstep then seldom wait on another's landing or launch.

import constants::{FLAKE_BATCH, FLAKE_GROUP};
import package::shared::batch::{batch_of, slot_in};
import package::shared::layer::{layer, layer_settings};
import package::sim::coast::coast;
import package::sim::flakes::live;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    layer = layer_settings;
    let batch = batch_of(id.x, 0u);
    var eventful = 0u;
    for (var index = 0u; index < min(batch.count, FLAKE_BATCH); index++) {
        eventful |= u32(!coast(slot_in(batch, index))) << index;
    }
    let count = countOneBits(eventful);
    for (var index = 0u; index < min(count, FLAKE_BATCH); index++) {
        live(slot_in(batch, firstTrailingBit(eventful)));
        eventful &= eventful - 1u;
    }
}
