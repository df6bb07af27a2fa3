// A thread's share of a layer, on a software adapter.

import constants::FLAKE_BATCH;
import package::shared::layer::layer;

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
