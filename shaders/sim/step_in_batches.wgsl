// Steps a layer's flakes on a software adapter. Each thread takes a batch, lets most of it coast, and then gives the
// rest their whole step. Threads that run in lockstep then seldom wait on another's landing or launch.

@group(0) @binding(0) var<uniform> settings: Layer;
// A software renderer reads a uniform anew at each use, and this copy only once.
var<private> layer: Layer;

// This many neighbouring threads take neighbouring flakes, so that together they walk straight through memory.
const LANES = 8u;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    layer = settings;
    let first = (id.x / LANES) * LANES * FLAKE_BATCH + id.x % LANES;
    let count = (layer.running - min(first, layer.running) + LANES - 1u) / LANES;
    var eventful = 0u;
    for (var index = 0u; index < min(count, FLAKE_BATCH); index++) {
        eventful |= u32(!coast(first + index * LANES)) << index;
    }
    for (; eventful != 0u; eventful &= eventful - 1u) {
        live(first + firstTrailingBit(eventful) * LANES);
    }
}
