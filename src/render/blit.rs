//! Lays one picture over a frame: for fades, and where a frame cannot be copied into.

use std::sync::OnceLock;

use super::shaders::BLIT;
use crate::gpu::{Draw, Gpu, draw_over, mix_in, view_of};

pub struct Blit {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    picture: wgpu::TextureView,
    draw: OnceLock<Draw>,
}

impl Blit {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, picture: &wgpu::Texture) -> Self {
        Self { gpu: gpu.clone(), format, picture: view_of(picture), draw: OnceLock::new() }
    }

    /// Its pipeline is compiled on first use, as many runs never need it.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture, opacity: f32) {
        let picture = ("picture", wgpu::BindingResource::TextureView(&self.picture));
        let draw = self.draw.get_or_init(|| self.gpu.draw(&BLIT, self.format, &[picture]));
        let mut pass = draw_over(encoder, "blit", &[target]);
        mix_in(&mut pass, opacity);
        draw.fill_target(&mut pass);
    }
}
