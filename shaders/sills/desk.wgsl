// All the sills of a monitor, and the snow on them.

import package::sills::sill::Sill;

struct Desk {
    // No slot from this one on is in use.
    end: u32,
    deepest: f32,
    // The area of snow that a flake brings.
    deposit: f32,
    // The share of the depth that is lost in one settling.
    thaw: f32,
    sills: array<Sill>,
}

struct Pile {
    depth: f32,
    // The depth that it may show without hiding a title bar or a window in front. Negative where the sill is hidden.
    room: f32,
    // What has landed since it last settled, in units of 1 / LANDED_PER_UNIT.
    landed: atomic<u32>,
    // Makes it as large as a texel.
    padding: u32,
}

var<storage, read> desk: Desk;
// A row of SILL_CELLS for each slot.
var<storage, read_write> piles: array<Pile>;
