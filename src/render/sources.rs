//! What a renderer is made from, and what it draws into.

use super::painter::Painter;
use super::quality::Quality;
use super::sprites::Sprites;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::import::LoadedConfig;
use crate::scene::Scene;
use crate::sim::Simulation;

/// What frames are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub size: Viewport,
    /// Never an sRGB one.
    pub format: wgpu::TextureFormat,
}

/// What every part of a renderer is made from.
#[derive(Clone, Copy)]
pub struct RenderSources<'a> {
    pub gpu: &'a Gpu,
    pub screen: Screen,
    pub quality: Quality,
    pub loaded: &'a LoadedConfig,
    pub scene: &'a Scene,
    pub simulation: &'a Simulation,
    pub sprites: &'a Sprites,
    pub painter: &'a Painter,
}
