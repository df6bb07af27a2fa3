// The short step of a flake that falls through clear air or only waits, which most do in any one tick.

import constants::TICK;
import package::shared::flake::{FALLING, Flake, roll, state_of, timer_of};
import package::sim::flakes::{count_down, in_flight, moves_at_rest};
import package::sim::flight::{alpha_of, flakes, radius_of};
import package::sim::travel::{is_clear, moved};

// Does what `live` would for such a flake. Leaves any other as it is, and is false.
fn coast(slot: u32) -> bool {
    let stored = &flakes[slot];
    let before = Flake(stored.position, stored.velocity, stored.status, 0u, stored.generation, 0.0);
    let traits = roll(slot, before.generation);
    let flown = in_flight(before, traits);
    let motion = flown.velocity * TICK;
    let is_in_clear_air = is_clear(before.position + traits.to_outline, motion, radius_of(before, traits));
    let flies = (state_of(before) == FALLING) & is_in_clear_air;
    let waits = (state_of(before) != FALLING) & (timer_of(before) > 1u) & !moves_at_rest(before);

    var flake = before;
    flake.status = select(select(before.status, count_down(before).status, waits), flown.status, flies);
    stored.position = select(before.position, moved(before.position, motion), flies);
    stored.velocity = select(before.velocity, flown.velocity, flies);
    stored.status = flake.status;
    stored.alpha = alpha_of(flake, traits);
    return flies | waits;
}
