//! The simulation: flakes, wind and cover, all on the GPU. It owns the buffers that the renderer reads.

mod buffers;
mod cover;
mod flakes;
mod layer;
mod piles;
mod shaders;
mod simulation;
#[cfg(test)]
mod tests;
mod uniforms;
mod wind;

pub use cover::Cover;
pub use flakes::{Flake, State};
pub use layer::Layer;
pub use piles::Piles;
pub use shaders::{FLAKE_BATCH, FLAKE_GROUP, SETTLE_TICKS, constants};
pub use simulation::{MOST_QUEUED_TICKS, Shed, Simulation};
pub use uniforms::{GUST_PERIOD, wind_seed};
#[cfg(test)]
pub use {shaders::ALL as SHADERS, uniforms::LayerSettings, uniforms::Moment};
