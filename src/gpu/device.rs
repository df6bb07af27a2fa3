//! Opens an adapter's device.

use std::sync::Arc;

use anyhow::ensure;
use wgpu::DownlevelFlags;

use super::health::Health;
use super::{Gpu, GpuTimer};

impl Gpu {
    pub async fn open_on(adapter: wgpu::Adapter) -> anyhow::Result<Self> {
        let offered = adapter.limits();
        let can_compute = adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS);
        ensure!(can_compute, "it has no compute shaders, which need Vulkan, OpenGL 4.3 or OpenGL ES 3.1");

        let limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            ..wgpu::Limits::downlevel_defaults().using_resolution(offered.clone()).using_alignment(offered)
        };
        Self::open_within(adapter, limits).await
    }

    /// Another device on the same adapter, to stand in for a weaker one.
    #[cfg(test)]
    pub fn with_limits(&self, limits: wgpu::Limits) -> Self {
        pollster::block_on(Self::open_within(self.adapter.clone(), limits)).unwrap()
    }

    async fn open_within(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> anyhow::Result<Self> {
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                label: Some("snowhill"),
                required_features: adapter.features() & GpuTimer::FEATURES,
                required_limits,
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            })
            .await?;

        let health = Arc::new(Health::default());
        let (on_error, on_loss) = (health.clone(), health.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.fail(error.to_string())));
        device.set_device_lost_callback(move |reason, why| on_loss.fail(format!("it was lost ({reason:?}) {why}")));
        let kind = adapter.get_info().device_type.into();
        Ok(Self {
            adapter,
            device,
            queue,
            kind,
            health,
            pipelines: Arc::default(),
            submitting: Arc::default(),
            #[cfg(test)]
            spoils_textures: false,
        })
    }
}
