//! What `render` makes: frames one after another, and the files that they go into.

mod encoder;
mod ffmpeg;
mod footage;
mod format;
mod looping;

pub use encoder::{Encoder, FilmSpec};
pub use footage::{Footage, FrameMoment, Shoot};
pub use format::{Film, Format};
pub use looping::TooShort;
