//! The order for a vista.

use std::sync::Arc;

use crate::gpu::Gpu;
use crate::render::painting::Painting;
use crate::render::subject::{Subject, Uniforms};
use crate::scene::land::layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Someone is watching: show a draft soon, and better it.
    InStages,
    /// Only the finished picture is wanted. It is the same either way.
    AtOnce,
}

/// All that it takes to paint a vista.
pub struct Commission {
    pub gpu: Gpu,
    pub subject: Subject,
    pub layout: Arc<Layout>,
    pub uniforms: Uniforms,
    /// The plain painting's picture, from which the sky is taken.
    pub plain: wgpu::Texture,
    pub shown: Painting,
    /// Filled with the maps, for the living things too.
    pub grain: wgpu::Texture,
    pub pace: Pace,
}
