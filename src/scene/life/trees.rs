//! Which trees stir in the wind.

use crate::scene::land::layout::{Layout, Thing};
use crate::scene::models::ModelKind;

/// Trees farther than this many metres stand still. No forest starts so near.
pub const STIRRING_ENDS: f32 = 30.0;
/// So does the foot of every tree, up to this height on the screen.
pub const STIFF_HEIGHT: f32 = 0.1;

/// The trees that are near enough to stir.
pub fn near_trees(layout: &Layout) -> impl Iterator<Item = &Thing> {
    let is_tree = |thing: &&Thing| !thing.model.kind.is_built() && thing.model.kind != ModelKind::Weeds;
    layout.things.iter().filter(is_tree).filter(|tree| tree.foot.z < STIRRING_ENDS)
}
