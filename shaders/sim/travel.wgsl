// Sweeps a flake through the ground column by column, so that none tunnels, however fast it is.

import constants::{CELL, MARGIN, NO_LEDGE, SKYLINE_REACH};
import package::shared::ground::{column_at, columns, ledge_under, ledges, surface, wrap};
import package::shared::layer::layer;

struct Travel {
    position: vec2f,
    // The ledge that it came down on, or NO_LEDGE.
    ledge: u32,
    // It slid along a wall, or along an underside.
    met_wall: bool,
    met_underside: bool,
    // It wrapped round into solid ground.
    buried: bool,
}

// A flake passes under an edge that is less than this below it, and slides along a sloping underside that way.
const DUCK = 4.0 * CELL;
const GAP = 0.25 * CELL;
// Far more than the strongest wind takes a flake through in a tick.
const MOST_COLUMNS = 2048;

// The height of the centre of a circle that touches a ledge.
fn resting_height(ledge: u32, radius: f32) -> f32 {
    let slope = ledges[ledge].slope;
    return surface(ledge) + radius * min(sqrt(1.0 + slope * slope), 3.0);
}

// Whether a step is clear of everything: first by the highest point of all, then by the skyline nearby.
fn is_clear(start: vec2f, motion: vec2f, radius: f32) -> bool {
    let lowest = start.y + min(motion.y, 0.0) - 3.0 * radius;
    let is_above_all = lowest > layer.peak;
    // Only a flake below the peak looks at its own column. The rest share the first, which costs less than a branch.
    let skyline = columns[select(column_at(start.x), 0, is_above_all)].skyline;
    return is_above_all | ((abs(motion.x) < (SKYLINE_REACH - 1.0) * CELL) & (lowest > skyline));
}

fn moved(start: vec2f, motion: vec2f) -> vec2f {
    return vec2f(wrap(start.x + motion.x), start.y + motion.y);
}

fn travel(start: vec2f, motion: vec2f, radius: f32) -> Travel {
    var way = Travel(moved(start, motion), NO_LEDGE, false, false, false);
    var column = column_at(start.x);
    let crossings = i32(floor((start.x + motion.x + MARGIN) / CELL)) - column;
    var to_cross = abs(crossings);
    var drop = motion.y / f32(to_cross + 1);
    var y = start.y;
    var below = ledge_under(column, y);
    for (var visit = 0; visit < MOST_COLUMNS; visit++) {
        y += drop;
        // The span after a column's highest is the next column's lowest, which starts far below.
        let ceiling = ledges[min(below + 1u, layer.ledge_count - 1u)].bottom;
        if ceiling > ledges[below].top && y > ceiling - GAP {
            y = ceiling - GAP;
            way.met_underside = true;
        }
        let rest = resting_height(below, radius);
        if y <= rest {
            way.position = vec2f(ledges[below].x, select(rest, min(rest, ceiling - GAP), ceiling > ledges[below].top));
            way.ledge = below;
            return way;
        }
        if to_cross == 0 {
            break;
        }

        let unwrapped = column + sign(crossings);
        let wraps = i32(unwrapped < 0) - i32(unwrapped >= i32(layer.column_count));
        let next = unwrapped + i32(layer.column_count) * wraps;
        var ahead = ledge_under(next, y);
        if y < ledges[ahead].top {
            let underside = ledges[ahead].bottom - GAP;
            if next != unwrapped {
                way.buried = true;
                break;
            } else if ahead == ledges[below].left || ahead == ledges[below].right {
                // The same surface rises to meet it, and the next round lands it there.
                drop = 0.0;
            } else if y - underside < DUCK && underside > rest {
                y = underside;
                ahead -= 1u;
                way.met_underside = true;
            } else {
                way.met_wall = true;
                way.position.x = ledges[below].x;
                drop *= f32(to_cross);
                to_cross = 0;
                continue;
            }
        }
        column = next;
        below = ahead;
        to_cross -= 1;
    }
    way.position.y = y;
    return way;
}
