//! What stands in the countryside, and here and there in other places too.

pub mod birch;
pub mod cabin;
pub mod church;
pub mod fence;
pub mod house;
pub mod lit_spruce;
pub mod spruce;
pub mod weeds;
