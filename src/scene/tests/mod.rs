//! The scene's geometry and weather, which need no GPU.

mod growth;
mod places;
mod scenery;
mod weather;
