//! The adapter and its device, and small helpers for making things on it.

mod cards;
mod device;
mod drivers;
mod passes;
mod pipelines;
mod ranking;
mod readback;
mod resources;
pub mod shader;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

pub use drivers::{Drivers, Window};
pub use passes::{begin_depth_pass, begin_pass, compute_pass, draw_over, mix_in};
pub use pipelines::{Bindings, Compute, Depth, Draw, DrawSpec, Target};
pub use resources::{PICTURE_FORMAT, Uniform, view_of};

/// A working device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_software: bool,
    /// The first error, or the loss of the device. Nothing made on the device can be trusted after it.
    failure: Arc<OnceLock<String>>,
    pipelines: Arc<Mutex<pipelines::CompiledPipelines>>,
    /// Held by a thread while it spends seconds, and much memory, on making something for this device.
    pub slow_work: Arc<Mutex<()>>,
}

/// wgpu treats some of a driver's errors as fatal. Here they are failures like any other.
pub fn survive<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow::anyhow!("the graphics driver failed")))
}

impl Gpu {
    pub fn check(&self) -> anyhow::Result<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(anyhow::anyhow!("the graphics device failed: {failure}")))
    }

    /// Does work that the device may refuse. A refusal is an error of that work alone, and the device carries on.
    pub fn attempt<T>(&self, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Internal];
        let scopes = kinds.map(|kind| self.device.push_error_scope(kind));
        let result = survive(work);
        let refusals: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        refusals.first().map_or(result, |refusal| Err(anyhow::anyhow!("{refusal}")))
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// The same device, on which everything is done as for a software adapter or as for a graphics card.
    #[cfg(test)]
    pub fn posing_as_software(&self, is_software: bool) -> Self {
        Self { is_software, ..self.clone() }
    }

    /// The adapter's name and backend.
    pub fn name(&self) -> String {
        ranking::name_of(&self.adapter.get_info())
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
