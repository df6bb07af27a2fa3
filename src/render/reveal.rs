//! Fades from one painting to the next, so that the land emerges and sharpens with no jump.

use wgpu::BindingResource::TextureView;

use super::shaders::{NEARNESS, OWN, REVEAL, STILL};
use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, Uniform, draw_over, view_of};

pub struct Reveal {
    draw: Draw,
    progress: Uniform<f32>,
    since: u64,
    ticks: u64,
}

impl Reveal {
    /// Keeps what `backdrop` holds now, and lets it go over `ticks` from `since`.
    pub fn new(gpu: &Gpu, backdrop: &wgpu::Texture, nearness: &wgpu::Texture, since: u64, ticks: u64) -> Self {
        let before = gpu.canvas("before", Viewport::new(backdrop.width(), backdrop.height()), backdrop.format());
        gpu.submit("keep the backdrop", |encoder| {
            encoder.copy_texture_to_texture(backdrop.as_image_copy(), before.as_image_copy(), backdrop.size());
        });
        let progress = Uniform::new(gpu, "reveal", &0.0);
        let (picture, nearness) = (view_of(&before), view_of(nearness));
        let bindings = [(STILL, TextureView(&picture)), (NEARNESS, TextureView(&nearness)), (OWN, progress.binding())];
        Self { draw: gpu.draw(&REVEAL, before.format(), &bindings), progress, since, ticks }
    }

    /// It holds still until what it reveals `is_ready`. Gives its progress, which is 1 or more once it is over.
    pub fn advance_to(&mut self, gpu: &Gpu, tick: u64, is_ready: bool) -> f32 {
        if !is_ready {
            self.since = tick;
        }
        let progress = (tick - self.since) as f32 / self.ticks as f32;
        self.progress.write(gpu, &progress);
        progress
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        self.draw.cover_target(&mut draw_over(encoder, "reveal", &[target]));
    }
}
