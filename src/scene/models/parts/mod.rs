//! What many models are put together from.

pub mod distance;
pub mod festive;
pub mod hall;
pub mod shapes;
pub mod timber;
