// A thread's share of a layer, on a software adapter. It takes the place of `layer.wgsl`.

@group(0) @binding(0) var<uniform> settings: Layer;
// A software renderer reads a uniform anew at each use, and this copy only once. An entry point fills it first.
var<private> layer: Layer;

// This many neighbouring threads take neighbouring flakes, so that together they walk straight through memory.
const LANES = 8u;

struct Batch {
    first: u32,
    // Of the slots that are left for it. It takes no more than FLAKE_BATCH of them.
    count: u32,
}

// The threads share out the running slots from `start` on.
fn batch_of(thread: u32, start: u32) -> Batch {
    let first = start + (thread / LANES) * LANES * FLAKE_BATCH + thread % LANES;
    let left = layer.running - min(first, layer.running);
    return Batch(first, (left + LANES - 1u) / LANES);
}

fn slot_in(batch: Batch, index: u32) -> u32 {
    return batch.first + index * LANES;
}
