//! What every host that runs in real time shares, the browser included.

pub mod driver;
pub mod governor;
