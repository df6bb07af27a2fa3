// Settles the snow on each ledge. Snow moves only as a flow between two ledges, which both work out alike, so none is
// made or lost on the way.

// Starts cleared.
@group(0) @binding(7) var<storage, read_write> settled: array<Cover>;

const MINUTES = SETTLE_TICKS * TICK / 60.0;
// Each of these is a share of a difference, for one settling. Together they stay under the half at which flows overshoot.
const CREEP = 0.18;
const SLUMP = 0.28;
const SPREAD = 0.2;
// The share of fresh snow that joins the cover in one settling.
const BEDDING = 0.016;
// The most columns that the cover moves in one settling: downhill into hollows, and before the wind.
const CRAWL = 0.05;
const DRIFT = 0.3;
// The share of the depth that the strongest gust lifts off a crest in a minute.
const SCOUR = 1.2;

// The depth that moves from one ledge to its neighbour on the right, or back if it is negative.
fn flow(left: u32, right: u32) -> f32 {
    if left == NO_LEDGE || right == NO_LEDGE {
        return 0.0;
    }
    let here = ledges[left];
    let there = ledges[right];
    let depths = vec2f(cover[left].depth, cover[right].depth);
    // Where the world wraps, the ground counts as level.
    let fall = select(here.top - there.top, 0.0, there.x < here.x);
    let step = fall + depths.x - depths.y;
    var moved = SLUMP * sign(step) * max(abs(step) - layer.repose * CELL, 0.0);

    if here.flags == there.flags {
        // Creep evens out how full each ledge is, which keeps the rounded ends of the snow on scenery.
        let capacities = max(vec2f(here.capacity, there.capacity), vec2f(1e-9));
        let fullness = depths / capacities;
        moved += CREEP * min(capacities.x, capacities.y) * (fullness.x - fullness.y);
    }
    if here.flags == ON_HILL && there.flags == ON_HILL {
        let wind = wind_at(here.x);
        let blown = DRIFT * layer.drift * clamp(wind / 0.25, -1.0, 1.0) * exposure(here.x, wind);
        let velocity = blown + CRAWL * clamp(fall / (0.3 * CELL), -1.0, 1.0);
        // Snow is not driven onto a ledge that is nearly full, so drifts round off instead of being cut flat.
        let room = 1.0 - smoothstep(0.6, 1.0, select(depths.x, depths.y, velocity > 0.0) / max(select(here.capacity, there.capacity, velocity > 0.0), 1e-9));
        // Nor onto snow that is already heaped higher, as it would be against a wall.
        let ease = 1.0 - smoothstep(0.0, 0.25 * CELL, (depths.y - depths.x) * sign(velocity));
        moved += velocity * room * ease * select(depths.y, depths.x, velocity > 0.0);
    }
    return clamp(moved, -0.5 * depths.y, 0.5 * depths.x);
}

// The fresh snow that a ledge gains from another. None crosses into shelter.
fn spread(ledge: u32, other: u32) -> f32 {
    if other == NO_LEDGE || ledges[other].flags != ledges[ledge].flags {
        return 0.0;
    }
    return SPREAD * (cover[other].fresh - cover[ledge].fresh);
}

// The open hill `offset` columns away. Spreading that far as well turns single flakes into soft swells, not spikes.
fn open_hill_beside(ledge: u32, offset: i32) -> u32 {
    let column = column_at(ledges[ledge].x) + offset;
    if ledges[ledge].flags != ON_HILL || column < 0 || column >= i32(layer.column_count) {
        return NO_LEDGE;
    }
    return columns[column].first_ledge;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= layer.ledge_count {
        return;
    }
    let ledge = ledges[index];
    let stride = 2 + i32(now.tick / u32(SETTLE_TICKS) % 16u);
    var fresh = cover[index].fresh + f32(atomicLoad(&cover[index].landed)) / LANDED_PER_UNIT;
    fresh += spread(index, ledge.left) + spread(index, ledge.right);
    fresh += spread(index, open_hill_beside(index, -stride)) + spread(index, open_hill_beside(index, stride));

    var depth = cover[index].depth + flow(ledge.left, index) - flow(index, ledge.right) + BEDDING * fresh;
    var loss = now.thaw;
    if ledge.flags == ON_HILL {
        loss += SCOUR * lift_at(ledge.x, wind_at(ledge.x));
    }
    depth *= 1.0 - loss * MINUTES;

    if depth > ledge.capacity && ledge.spill != NO_LEDGE {
        atomicAdd(&settled[ledge.spill].landed, u32((depth - ledge.capacity) * LANDED_PER_UNIT + 0.5));
    }
    settled[index].depth = clamp(depth, 0.0, ledge.capacity);
    settled[index].fresh = (1.0 - BEDDING) * fresh;
}
