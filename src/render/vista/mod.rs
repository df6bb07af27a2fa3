//! The vista: the land, painted slowly. Workers prepare it, and hand back a queue of jobs.
//!
//! The jobs survey the ground and map its shadows, and then take samples of the picture in upright strips. A strip is
//! all that a pixel's ground and its reflection need, and it keeps each job short and its textures small.

mod accumulation;
mod billboards;
mod country;
mod forecast;
mod geometry_pass;
mod maps;
mod mist;
mod post_process;
mod preparation;
mod sample;
mod schedule;
pub(super) mod shaders;
mod sources;
mod strips;

#[cfg(test)]
pub(super) use {
    billboards::ModelLook,
    country::Country,
    sample::{LampLight, Sample},
};

pub use self::maps::Maps;
pub use self::preparation::Preparation;
pub use self::sources::VistaSources;
