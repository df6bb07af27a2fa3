// The least that a step could cost: it reads every flake and writes it back.

import constants::FLAKE_GROUP;
import package::shared::flake::Flake;
import package::shared::layer::layer;

var<storage, read_write> flakes: array<Flake>;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= layer.running {
        return;
    }
    // Each field changes by nothing, in a way that no compiler can foresee and leave out.
    let zero = u32(layer.running == 0u);
    let flake = flakes[id.x];
    let one = f32(1u - zero);
    flakes[id.x] = Flake(
        flake.position * one,
        flake.velocity * one,
        flake.status + zero,
        flake.flight + zero,
        flake.generation + zero,
        flake.alpha * one,
    );
}
