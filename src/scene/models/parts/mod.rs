//! What many models are put together from.

pub mod broadleaf;
pub mod distance;
pub mod festive;
pub mod hall;
pub mod roofing;
pub mod shapes;
pub mod timber;
