// Carries the cover over to new ground, after a resize or a change of scenery.

import constants::NO_LEDGE;
import package::shared::ground::{Cover, cover, ledges};
import package::shared::layer::layer;

// For each new ledge, the old one that stood in its place, or NO_LEDGE.
var<storage, read> counterparts: array<u32>;
var<storage, read_write> old_cover: array<Cover>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= layer.ledge_count || counterparts[index] == NO_LEDGE {
        return;
    }
    cover[index].depth = min(old_cover[counterparts[index]].depth, ledges[index].capacity);
    cover[index].fresh = old_cover[counterparts[index]].fresh;
}
