// After each step, lands flakes on the sills that they have met, and keeps those that lie there on them.

import constants::{FLAKE_GROUP, LANDED_PER_UNIT, MOST_SILLS, RECYCLING, SILL_CELLS, TICK};
import package::shared::flake::{FALLEN, FALLING, MELTED, MELTING, SNOW, Flake, Traits};
import package::shared::flake::{further, roll, state_of, status, timer_of};
import package::shared::layer::layer;
import package::sills::desk::{desk, piles};
import package::sills::sill::{cell_at, cell_width, holds_snow, spans};

var<storage, read_write> flakes: array<Flake>;

// A flake that lies on a sill has one more than the sill's slot in these top bits of `flight`.
const SILL_SHIFT = 24u;
// The others pass in front, so that what lies below gets snow too.
const CAUGHT_SHARE = 0.6;
// A flake's snow is spread over this many cells to each side.
const SPREAD = 7;

fn pile_under(slot: u32, x: f32) -> u32 {
    return slot * SILL_CELLS + cell_at(desk.sills[slot], x);
}

fn is_open_at(slot: u32, x: f32) -> bool {
    return holds_snow(desk.sills[slot]) && spans(desk.sills[slot], x) && piles[pile_under(slot, x)].room > 0.0;
}

fn surface_at(slot: u32, x: f32) -> f32 {
    let pile = pile_under(slot, x);
    return desk.sills[slot].top_left.y + min(piles[pile].depth, piles[pile].room);
}

fn deposit(slot: u32, x: f32, area: f32) {
    let middle = i32(cell_at(desk.sills[slot], x));
    let depth = area / cell_width(desk.sills[slot]) / f32(SPREAD * SPREAD);
    for (var offset = -SPREAD; offset < SPREAD; offset++) {
        let cell = middle + offset;
        if cell < 0 || cell >= i32(SILL_CELLS) {
            continue;
        }
        let weight = f32(SPREAD - abs(offset));
        atomicAdd(&piles[slot * SILL_CELLS + u32(cell)].landed, u32(min(depth * weight, 1.0) * LANDED_PER_UNIT));
    }
}

fn caught(falling: Flake, traits: Traits) -> Flake {
    var flake = falling;
    let x = flake.position.x;
    let height_before = flake.position.y - flake.velocity.y * TICK;
    for (var slot = 0u; slot < min(desk.end, MOST_SILLS); slot++) {
        let surface = surface_at(slot, x);
        let is_met = height_before > surface && flake.position.y <= surface;
        let is_floor = desk.sills[slot].size.y == 0.0;
        if is_met && is_open_at(slot, x) && (is_floor || further(traits, 9u + slot).x < CAUGHT_SHARE) {
            deposit(slot, x, desk.deposit / select(CAUGHT_SHARE, 1.0, is_floor));
            flake.flight = timer_of(falling) | ((slot + 1u) << SILL_SHIFT);
            flake.status = status(FALLEN, SNOW, layer.rest);
            flake.position.y = surface;
            flake.velocity = vec2f(0.0);
            break;
        }
    }
    return flake;
}

fn carried(lying: Flake, slot: u32) -> Flake {
    var flake = lying;
    flake.position.x += desk.sills[slot].moved.x;
    flake.position.y = surface_at(slot, flake.position.x);
    if !is_open_at(slot, flake.position.x) {
        // One that has begun to melt would turn solid again if it fell.
        let can_fall = state_of(flake) == FALLEN;
        flake.status = select(status(MELTED, SNOW, RECYCLING), status(FALLING, SNOW, flake.flight), can_fall);
        flake.flight = 0u;
    }
    return flake;
}

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= layer.running {
        return;
    }
    let flake = flakes[id.x];
    let state = state_of(flake);
    if state == FALLING {
        flakes[id.x] = caught(flake, roll(id.x, flake.generation));
    } else if (state == FALLEN || state == MELTING) && flake.flight >> SILL_SHIFT != 0u {
        flakes[id.x] = carried(flake, (flake.flight >> SILL_SHIFT) - 1u);
    }
}
