// Steps a layer's flakes. Most only coast in any one tick, so each thread takes a batch, lets those coast, and then
// gives the rest their whole step. Threads that run in lockstep then seldom wait on another's landing or launch.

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

// Does what `live` would for a flake that falls through clear air or only waits. Leaves any other as it is, and is false.
fn coast(slot: u32) -> bool {
    let before = Flake(flakes[slot].position, flakes[slot].velocity, flakes[slot].status, 0u, flakes[slot].generation, 0.0);
    let traits = roll(slot, before.generation);
    let flown = in_flight(before, traits);
    let motion = flown.velocity * TICK;
    let flies = (state_of(before) == FALLING) & is_clear(before.position, motion, radius_of(before, traits));
    let waits = (state_of(before) != FALLING) & (timer_of(before) > 1u) & !moves_at_rest(before);

    var flake = before;
    flake.status = select(select(before.status, count_down(before).status, waits), flown.status, flies);
    flakes[slot].position = select(before.position, moved(before.position, motion), flies);
    flakes[slot].velocity = select(before.velocity, flown.velocity, flies);
    flakes[slot].status = flake.status;
    flakes[slot].alpha = alpha_of(flake, traits);
    return flies | waits;
}
