//! A maple, one unit high. It is scarlet until the snow takes its leaves.

use crate::scene::models::parts::broadleaf::{self, Foliage};
use crate::scene::models::{Kind, Model};

const KIND: Kind = Kind { name: "maple", fewest_pixels: 420.0, ..broadleaf::KIND };

/// The second of its two variants is more orange.
pub fn model(variant: u16) -> Model {
    let leaves = Foliage { size: 0.0055, fullness: 0.6, gold: 0.1 + 0.3 * f32::from(variant), russet: [0.6, 1.0] };
    Model::new(&KIND, variant, move |random, _| broadleaf::tree(leaves, random))
}
