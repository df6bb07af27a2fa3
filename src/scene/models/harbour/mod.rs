//! What stands and floats in a harbour. In metres, with the water at height 0.

pub mod boats;
pub mod fish_rack;
pub mod lighthouse;
pub mod pier;
pub mod sea_house;
mod staging;

use super::{Kind, Stance};

const IN_THE_WATER: Kind = Kind { stance: Stance::Free, fineness: 1.5, ..Kind::BUILT };
