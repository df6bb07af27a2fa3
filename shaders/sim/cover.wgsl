// Settles the snow on each ledge. Snow moves only as a flow between two ledges, which both work out alike, so none is
// made or lost on the way. A ledge trades with its two neighbours, and with two ledges a stride away,
// which turns single flakes into soft swells and lets a heap slump in seconds instead of hours.

import constants::{EXPOSED, LANDED_PER_UNIT, NO_LEDGE, ON_HILL, SETTLE_TICKS, SHELTERED, STRIDE, TICK};
import package::shared::air::{broad_wind, exposure, lift_at, now};
import package::shared::ground::{Cover, cover, ledges};
import package::shared::layer::layer;

// Starts cleared.
var<storage, read_write> settled: array<Cover>;

const MINUTES = SETTLE_TICKS * TICK / 60.0;
// Shares of a difference that move in one settling. A ledge's flows add up to under 1, past which they would overshoot.
const NEAR_CREEP = 0.12;
const FAR_CREEP = 0.035;
const SLUMP = 0.09;
const SPREAD = 0.2;
// The share of fresh snow that joins the cover in one settling.
const BEDDING = 0.016;
// The most columns that the cover moves in one settling: downhill into hollows, and before the wind.
const CRAWL = 0.09;
const DRIFT = 0.9;
// The share of the depth that the strongest gust lifts off a crest in a minute.
const SCOUR = 1.2;

// The depth that slumps and creeps onto a ledge from another; negative if it goes the other way.
fn levelling(index: u32, other: u32, is_far: bool) -> f32 {
    if other == NO_LEDGE {
        return 0.0;
    }
    let here = ledges[index];
    let there = ledges[other];
    let depths = vec2f(cover[index].depth, cover[other].depth);
    let rise = (there.top - here.top) + (depths.y - depths.x);
    let slump = SLUMP * sign(rise) * max(abs(rise) - layer.repose * abs(there.x - here.x), 0.0);
    // Creep evens out how full each ledge is, which keeps the rounded ends of the snow on scenery.
    let capacities = max(vec2f(here.capacity, there.capacity), vec2f(1e-9));
    let fullness = depths / capacities;
    let creep = select(NEAR_CREEP, FAR_CREEP * min(here.looseness, there.looseness), is_far);
    let crept = creep * min(capacities.x, capacities.y) * (fullness.y - fullness.x);
    return clamp(slump + crept, -0.2 * depths.x, 0.2 * depths.y);
}

// The depth that gravity and wind carry along the hill from one ledge to another, a stride to its right.
fn carried(left: u32, right: u32, wind: f32) -> f32 {
    if left == NO_LEDGE || right == NO_LEDGE {
        return 0.0;
    }
    let blown = DRIFT * layer.drift * clamp(wind / 0.25, -1.0, 1.0) * exposure(ledges[left].x, wind);
    let velocity = (blown + CRAWL * ledges[left].downhill) * min(ledges[left].looseness, ledges[right].looseness);
    let source = select(right, left, velocity > 0.0);
    let sink = select(left, right, velocity > 0.0);
    // The fuller a ledge, the less is driven onto it, so drifts round off instead of being cut flat.
    let fullness = cover[sink].depth / max(ledges[sink].capacity, 1e-9);
    return velocity / STRIDE * cover[source].depth * (1.0 - fullness * fullness);
}

// The fresh snow that a ledge gains from another. Little of it gets in under an overhang.
fn spread(index: u32, other: u32) -> f32 {
    if other == NO_LEDGE {
        return 0.0;
    }
    let is_at_eaves = ((ledges[other].flags ^ ledges[index].flags) & SHELTERED) != 0u;
    return select(SPREAD, 0.02 * SPREAD, is_at_eaves) * (cover[other].fresh - cover[index].fresh);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= layer.ledge_count {
        return;
    }
    let ledge = ledges[index];
    // Few flakes get to an exposed ledge, so it is given what they would have brought.
    let snowfall = layer.deposit * f32(layer.running) / f32(layer.column_count) * now.intensity * SETTLE_TICKS;
    var fresh = cover[index].fresh + select(0.0, snowfall, (ledge.flags & EXPOSED) != 0u);
    fresh += spread(index, ledge.left) + spread(index, ledge.right)
        + spread(index, ledge.far_left) + spread(index, ledge.far_right);

    let wind = broad_wind();
    var gain = BEDDING * fresh + carried(ledge.far_left, index, wind) - carried(index, ledge.far_right, wind);
    gain += levelling(index, ledge.left, false) + levelling(index, ledge.right, false);
    gain += levelling(index, ledge.far_left, true) + levelling(index, ledge.far_right, true);
    let loss = now.thaw + f32((ledge.flags & ON_HILL) != 0u) * SCOUR * lift_at(ledge.x, wind);
    let depth = cover[index].depth * (1.0 - loss * MINUTES) + gain;

    if depth > ledge.capacity && ledge.spill != NO_LEDGE {
        atomicAdd(&settled[ledge.spill].landed, u32((depth - ledge.capacity) * LANDED_PER_UNIT + 0.5));
    }
    let holding = select(now.holding.y, now.holding.x, (ledge.flags & ON_HILL) != 0u);
    settled[index].depth = clamp(depth, 0.0, ledge.capacity * holding);
    settled[index].fresh = (1.0 - BEDDING) * fresh + f32(atomicLoad(&cover[index].landed)) / LANDED_PER_UNIT;
}
