//! Lets an old picture go over a new one, so that nothing changes with a jump.

use wgpu::BindingResource::{Sampler, TextureView};

use super::Screen;
use super::shaders::DISSOLVE;
use crate::geometry::smoothstep;
use crate::gpu::{Draw, Gpu, mix_in, view_of};

const TICKS: u64 = 36;

pub struct Dissolve {
    draw: Draw,
    /// The last tick at which it held still.
    since: u64,
    has_begun: bool,
    /// Of the old picture.
    opacity: f32,
}

impl Dissolve {
    /// `draw_old` fills a texture with the old picture. That is stretched over a frame of any other size.
    pub fn new(gpu: &Gpu, old: Screen, since: u64, draw_old: impl FnOnce(&wgpu::Texture)) -> Self {
        let picture = gpu.canvas("old picture", old.size, old.format);
        draw_old(&picture);
        let (view, sampler) = (view_of(&picture), gpu.sampler(wgpu::MipmapFilterMode::Nearest));
        let draw =
            gpu.draw(&DISSOLVE, old.format, &[("picture", TextureView(&view)), ("smooth_sampler", Sampler(&sampler))]);
        Self { draw, since, has_begun: false, opacity: 1.0 }
    }

    /// It holds still until the new picture `is_ready`. None once it is over.
    pub fn at(self, tick: u64, is_ready: bool) -> Option<Self> {
        let has_begun = self.has_begun || is_ready;
        let since = if has_begun { self.since } else { tick };
        let opacity = 1.0 - smoothstep(tick.saturating_sub(since) as f32 / TICKS as f32);
        (opacity > 0.0).then_some(Self { since, has_begun, opacity, ..self })
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        mix_in(pass, self.opacity);
        self.draw.fill_target(pass);
    }
}
