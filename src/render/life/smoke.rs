//! The smoke from the chimneys.

use super::shaders::SMOKE;
use super::shaders::SMOKE_JOINTS;
use crate::gpu::{Bindings, Draw};
use crate::render::RenderSources;

pub struct Smoke {
    draw: Draw,
    chimneys: wgpu::Buffer,
    count: u32,
}

impl Smoke {
    /// None where there is no chimney.
    pub fn new(RenderSources { gpu, screen, scene, .. }: &RenderSources, bindings: Bindings) -> Option<Self> {
        let chimneys = &scene.layout.as_ref()?.fittings.chimneys;
        let mouths: Vec<_> = chimneys.iter().map(|chimney| chimney.mouth.extend(chimney.scale)).collect();
        (!mouths.is_empty()).then(|| Self {
            draw: gpu.draw(&SMOKE, screen.format, bindings),
            chimneys: gpu.buffer_of("chimneys", &mouths, wgpu::BufferUsages::VERTEX),
            count: mouths.len() as u32,
        })
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw.set(pass);
        pass.set_vertex_buffer(0, self.chimneys.slice(..));
        pass.draw(0..2 * (SMOKE_JOINTS + 1), 0..self.count);
    }
}
