//! A layer's air, baked to a coarse grid.

use super::buffers::Buffers;
use super::shaders::{AIR_CELLS_PER_UNIT, WIND};
use super::uniforms::{LAUNCH_HEIGHT, Moment};
use crate::gpu::compute_pass;
use crate::gpu::{Compute, Gpu, Uniform, view_of};
use crate::scene::ground::{CELL, Ground};

pub struct Wind {
    pub(super) air: wgpu::TextureView,
    size: [u32; 2],
    bake: Compute,
}

impl Wind {
    pub(super) fn new(gpu: &Gpu, ground: &Ground, buffers: &Buffers, moment: &Uniform<Moment>) -> Self {
        let size =
            [ground.column_count() as f32 * CELL, LAUNCH_HEIGHT].map(|side| (side * AIR_CELLS_PER_UNIT).ceil() as u32);
        let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::STORAGE_BINDING);
        let air = view_of(&gpu.texture("air", size, 1, format, usage));
        let bake = gpu.compute(&WIND, &buffers.bindings(moment, [("air", wgpu::BindingResource::TextureView(&air))]));
        Self { air, size, bake }
    }

    pub fn bake(&self, encoder: &mut wgpu::CommandEncoder) {
        self.bake.dispatch(&mut compute_pass(encoder, "wind"), self.size[0].div_ceil(8), self.size[1].div_ceil(8));
    }
}
