//! Which trees stir in the wind.

use crate::scene::land::layout::{Layout, Thing};
use crate::scene::models::Motion;

/// Trees farther than this many metres stand still. No forest starts so near.
pub const STIRRING_ENDS: f32 = 30.0;
/// So does the foot of every tree, up to this height on the screen.
pub const STIFF_HEIGHT: f32 = 0.1;

/// The trees that are near enough to stir.
pub fn near_trees(layout: &Layout) -> impl Iterator<Item = &Thing> {
    layout.things.iter().filter(|thing| thing.model.kind.motion == Motion::Sways && thing.foot.z < STIRRING_ENDS)
}
