//! What `render` makes: frames one after another, and the files that they go into.

mod encoder;
mod footage;
mod format;
mod looping;

pub use encoder::Encoder;
pub use footage::{Footage, FrameMoment, Shoot};
pub use format::{Film, Format};
pub use looping::TooShort;
