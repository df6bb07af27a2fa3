//! The adapter and its device, and small helpers for making things on it.

mod adapter;
mod pipelines;
mod readback;
mod resources;
pub mod shader;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

pub use adapter::{NO_SURFACE, instance, ranked_adapters};
pub use pipelines::{Compute, Draw, DrawSpec, Target};
pub use resources::{PICTURE_FORMAT, Uniform, begin_pass, view_of};

/// A working device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error, or the loss of the device. Nothing made on the device can be trusted after it.
    failure: Arc<OnceLock<String>>,
    pipelines: Arc<Mutex<pipelines::Cache>>,
}

/// wgpu treats some of a driver's errors as fatal. Here they are failures like any other.
pub fn survive<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow::anyhow!("the graphics driver failed")))
}

impl Gpu {
    pub fn check(&self) -> anyhow::Result<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(anyhow::anyhow!("the graphics device failed: {failure}")))
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The adapter's name and backend.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub fn longest_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Records commands and submits them.
    pub fn submit(&self, label: &str, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits until all submitted work is done.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.check()?;
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }
}
