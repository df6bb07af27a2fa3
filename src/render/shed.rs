//! The snow that falls from a clock's digits when they change.

use std::ops::Range;

use super::shaders::SHED;
use super::style::FlakeStyle;
use super::view::View;
use crate::clock::TICKS_PER_SECOND;
use crate::gpu::{Draw, Gpu, Uniform};
use crate::scene::sills::SHEDDING_TICKS;
use crate::sim::Shed;

pub struct Shedding {
    draw: Draw,
    seconds: Uniform<f32>,
    since: u64,
    /// The ledges, their cover, and whether that falls.
    buffers: [wgpu::Buffer; 3],
    ledges: Range<u32>,
}

impl Shedding {
    /// None if no snow falls.
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        (view, style): (&Uniform<View>, &Uniform<FlakeStyle>),
        Shed { ledges, cover, falls }: Shed,
        since: u64,
    ) -> Option<Self> {
        let (first, last) =
            (falls.iter().position(|&falls| falls > 0.0)?, falls.iter().rposition(|&falls| falls > 0.0)?);
        let seconds = Uniform::new(gpu, "shed", &0.0);
        let draw = gpu.draw(
            &SHED,
            format,
            &[("view", view.binding()), ("style", style.binding()), ("seconds", seconds.binding())],
        );
        let buffers = [ledges, cover, gpu.buffer_of("falls", &falls, wgpu::BufferUsages::VERTEX)];
        Some(Self { draw, seconds, since, buffers, ledges: first as u32..last as u32 + 1 })
    }

    pub fn is_over_by(&self, tick: u64) -> bool {
        tick.saturating_sub(self.since) >= SHEDDING_TICKS
    }

    pub fn set_time(&self, gpu: &Gpu, seconds: f64) {
        self.seconds.write(gpu, &((seconds - self.since as f64 / TICKS_PER_SECOND as f64).max(0.0) as f32));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw.set(pass);
        (0..).zip(&self.buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
        pass.draw(0..4, self.ledges.clone());
    }
}
