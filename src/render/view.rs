//! The screen and the camera. `shaders/shared/view.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::config::sections::Display;
use crate::geometry::Viewport;
use crate::scene::Scene;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct View {
    pub pixels: Vec2,
    pub width: f32,
    pub brightness: f32,
    pub eye: f32,
    pub horizon: f32,
    pub antialias: f32,
    pub seed: u32,
}

impl View {
    pub fn new(size: Viewport, display: &Display, scene: &Scene) -> Self {
        let lens = scene.layout.as_ref().map(|layout| layout.lens());
        let lowest_crest = scene.hill.as_ref().map_or(0.0, |hill| hill.heights_between(0.0, scene.width).x);
        Self {
            pixels: Vec2::new(size.width as f32, size.height as f32),
            width: scene.width,
            brightness: display.brightness,
            eye: lens.map_or(0.0, |lens| lens.eye),
            horizon: lens.map_or(lowest_crest, |lens| lens.horizon),
            antialias: display.antialias.into(),
            seed: scene.seed.stream("sky", 0).bits() as u32,
        }
    }
}
