//! The snow that lies on a layer's ledges.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::buffers::Buffers;
use super::shaders::{CARRY, SETTLE};
use super::uniforms::Moment;
use crate::gpu::compute_pass;
use crate::gpu::{Compute, Gpu, Uniform};
use crate::scene::ground::Ground;

const LEDGE_GROUP: u32 = 64;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Cover {
    pub depth: f32,
    pub fresh: f32,
    pub landed: u32,
}

/// Absent where no ledge can hold snow.
pub struct SnowCover(Option<Settling>);

struct Settling {
    cover: wgpu::Buffer,
    settled: wgpu::Buffer,
    pass: Compute,
    groups: u32,
}

impl SnowCover {
    pub(super) fn new(gpu: &Gpu, ground: &Ground, buffers: &Buffers, moment: &Uniform<Moment>) -> Self {
        Self(ground.holds_snow().then(|| {
            let settled = gpu.buffer("settled cover", buffers.cover.size(), BufferUsages::STORAGE);
            let pass = gpu.compute(&SETTLE, &buffers.bindings(moment, [("settled", settled.as_entire_binding())]));
            Settling {
                cover: buffers.cover.clone(),
                settled,
                pass,
                groups: (ground.ledges.len() as u32).div_ceil(LEDGE_GROUP),
            }
        }))
    }

    pub fn is_growing(&self) -> bool {
        self.0.is_some()
    }

    /// Writes to a second buffer and copies that back, so that no ledge sees a neighbour half settled.
    pub fn settle(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some(Settling { cover, settled, pass, groups }) = &self.0 else { return };
        encoder.clear_buffer(settled, 0, None);
        pass.dispatch(&mut compute_pass(encoder, "cover"), *groups, 1);
        encoder.copy_buffer_to_buffer(settled, 0, cover, 0, None);
    }
}

pub(super) fn carry_over(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    from: &Buffers,
    to: &Buffers,
    moment: &Uniform<Moment>,
    counterparts: &[u32],
) {
    let buffer = gpu.buffer_of("counterparts", counterparts, BufferUsages::STORAGE);
    let own = [("counterparts", buffer.as_entire_binding()), ("old_cover", from.cover.as_entire_binding())];
    let carry = gpu.compute(&CARRY, &to.bindings(moment, own));
    carry.dispatch(&mut compute_pass(encoder, "carry"), (counterparts.len() as u32).div_ceil(LEDGE_GROUP), 1);
}
