//! A lime, one unit high.

use crate::scene::models::parts::broadleaf::{self, Foliage};
use crate::scene::models::{Kind, Model};

const KIND: Kind = Kind { name: "lime", ..broadleaf::KIND };
const LEAVES: Foliage = Foliage { size: 0.003, fullness: 0.3, gold: 0.9, russet: [0.0, 0.1] };

pub fn model() -> Model {
    Model::new(&KIND, 0, |random, _| broadleaf::tree(LEAVES, random))
}
