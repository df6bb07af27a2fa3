//! The adapter and its device, and small helpers for making things on it.

mod cards;
mod device;
#[cfg(not(web))]
mod drivers;
mod health;
mod passes;
mod pipelines;
mod queue;
mod quirks;
mod ranking;
mod readback;
mod resources;
pub mod shader;
mod timer;

use std::sync::{Arc, Mutex, RwLock};

#[cfg(not(web))]
pub use drivers::{Drivers, Window};
pub use health::{on_one_line, survive};
pub use passes::{begin_depth_pass, begin_pass, compute_pass, copy_whole, draw_over, mix_in};
pub use pipelines::{Bindings, Compute, Depth, Draw, DrawSpec, Target};
pub use queue::Fence;
pub use quirks::{AdapterKind, Quirks};
pub use resources::{PICTURE_FORMAT, Uniform, size_of_texture, view_of};
pub use timer::GpuTimer;

/// A working device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub kind: AdapterKind,
    health: Arc<health::Health>,
    pipelines: Arc<Mutex<pipelines::CompiledPipelines>>,
    /// Shared by whoever submits, and held alone while a surface is configured.
    submitting: Arc<RwLock<()>>,
    /// Whether new textures hold rubbish in place of zeros, which shows up whatever reads one too early.
    #[cfg(test)]
    spoils_textures: bool,
}

impl Gpu {
    pub fn quirks(&self) -> Quirks {
        if self.kind == AdapterKind::Software { Quirks::SOFTWARE } else { Quirks::HARDWARE }
    }

    /// The same device, on which everything is done as on this kind of adapter.
    #[cfg(test)]
    pub fn posing_as(&self, kind: AdapterKind) -> Self {
        Self { kind, ..self.clone() }
    }

    #[cfg(test)]
    pub fn with_spoilt_textures(&self) -> Self {
        Self { spoils_textures: true, ..self.clone() }
    }

    /// The adapter's name and backend.
    pub fn name(&self) -> String {
        ranking::name_of(&self.adapter.get_info())
    }

    pub fn longest_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The bytes of all its textures and buffers. Only Vulkan and DX12 tell.
    pub fn memory_in_use(&self) -> Option<u64> {
        Some(self.device.generate_allocator_report()?.total_allocated_bytes)
    }
}
