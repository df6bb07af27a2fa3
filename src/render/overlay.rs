//! Lays one picture over a frame: for fades, and where a frame cannot be copied into.

use super::shaders::{OVERLAY, STILL};
use crate::gpu::{Gpu, draw_over, mix_in, view_of};

pub struct Overlay {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    picture: wgpu::TextureView,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, picture: &wgpu::Texture) -> Self {
        Self { gpu: gpu.clone(), format, picture: view_of(picture) }
    }

    /// Its pipeline is compiled on first use, as many runs never need it.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture, opacity: f32) {
        let draw = self.gpu.draw(&OVERLAY, self.format, &[(STILL, wgpu::BindingResource::TextureView(&self.picture))]);
        let mut pass = draw_over(encoder, "overlay", &[target]);
        mix_in(&mut pass, opacity);
        draw.cover_target(&mut pass);
    }
}
