//! Chooses an adapter and opens its device.

use std::sync::{Arc, OnceLock};

use anyhow::{bail, ensure};
use wgpu::{Backend, DeviceType, DownlevelFlags, Features};

use super::Gpu;

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or Mesa's software one (mesa-vulkan-drivers on Debian and Ubuntu)"
} else {
    "Update your graphics driver"
};

pub const NO_SURFACE: &str = "found no usable graphics adapter for this window. Install or update your graphics driver";

/// GL can only present if it is given the display. `WGPU_BACKEND` limits the backends.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.display = display;
    // Debug builds would otherwise behave, and cost, differently from released ones. `WGPU_VALIDATION=1` still works.
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

/// Best first: hardware before software, the platform's own API before GL, and low power before high.
pub fn ranked_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        let api = match info.backend {
            Backend::Dx12 | Backend::Metal => 0,
            Backend::Vulkan => 1,
            _ => 2,
        };
        (info.device_type == DeviceType::Cpu, api, info.device_type != DeviceType::IntegratedGpu)
    });
    adapters
}

impl Gpu {
    /// Opens the best adapter that works, and that can draw on `surface` if there is one.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> anyhow::Result<Self> {
        Self::open_another(instance, surface, &[])
    }

    /// As `open`, but passes over the adapters that have failed, each given with the cause.
    pub fn open_another(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        failed: &[(wgpu::AdapterInfo, String)],
    ) -> anyhow::Result<Self> {
        let mut refusals = String::new();
        for adapter in ranked_adapters(instance) {
            let (info, name) = (adapter.get_info(), adapter.get_info().name);
            let failure = failed.iter().find(|(tried, _)| *tried == info);
            match failure.map_or_else(|| Self::open_on(adapter, surface), |(_, cause)| bail!("{cause}")) {
                Ok(gpu) => return Ok(gpu),
                Err(cause) => refusals += &format!("; {name}: {cause}"),
            }
        }
        bail!("found no usable graphics adapter{refusals}. {ADVICE}")
    }

    /// A device that needs no display.
    pub fn headless() -> anyhow::Result<Self> {
        Self::open(&instance(None), None)
    }

    fn open_on(adapter: wgpu::Adapter, surface: Option<&wgpu::Surface>) -> anyhow::Result<Self> {
        let offered = adapter.limits();
        let can_compute = adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS);
        ensure!(can_compute, "it has no compute shaders, which need Vulkan, OpenGL 4.3 or OpenGL ES 3.1");
        ensure!(surface.is_none_or(|surface| adapter.is_surface_supported(surface)), "it cannot draw in this window");

        let limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            ..wgpu::Limits::downlevel_defaults().using_resolution(offered.clone()).using_alignment(offered)
        };
        Self::open_within(adapter, limits)
    }

    /// Another device on the same adapter, to stand in for a weaker one.
    #[cfg(test)]
    pub fn with_limits(&self, limits: wgpu::Limits) -> Self {
        Self::open_within(self.adapter.clone(), limits).unwrap()
    }

    fn open_within(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> anyhow::Result<Self> {
        let timestamps = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("snowhill"),
            required_features: adapter.features() & timestamps,
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |reason, detail| {
            drop(on_loss.set(format!("it was lost ({reason:?}) {detail}")))
        });
        Ok(Self { adapter, device, queue, failure, pipelines: Arc::default(), slow_work: Arc::default() })
    }
}
