//! The canvas, and the device that draws in it.

use anyhow::bail;
use web_sys::OffscreenCanvas;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, TextureUsages};

use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::render::Screen;

pub struct Canvas {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
}

impl Canvas {
    pub async fn open(canvas: OffscreenCanvas, is_transparent: bool) -> anyhow::Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let wanted =
            wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::LowPower, ..Default::default() };
        let gpu = Gpu::open_on(instance.request_adapter(&wanted).await?).await?;
        gpu.keep();
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas))?;
        let Some(usual) = surface.get_default_config(&gpu.adapter, 0, 0) else { bail!("the canvas offers no format") };
        let settings = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_DST,
            alpha_mode: if is_transparent { CompositeAlphaMode::PreMultiplied } else { CompositeAlphaMode::Opaque },
            ..usual
        };
        Ok(Self { gpu, surface, settings })
    }

    pub fn resize(&mut self, size: Viewport) -> Screen {
        let size = size.within(self.gpu.longest_texture_side());
        if (self.settings.width, self.settings.height) != (size.width, size.height) {
            (self.settings.width, self.settings.height) = (size.width, size.height);
            self.gpu.configure(&self.surface, &self.settings);
        }
        Screen { size, format: self.settings.format }
    }

    /// Submits a frame. The browser shows it when the task has ended.
    pub fn draw(&self, record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Texture)) -> anyhow::Result<()> {
        let CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            bail!("the canvas gave no frame")
        };
        self.gpu.submit("frame", |encoder| record(encoder, &frame.texture));
        self.gpu.queue.present(frame);
        Ok(())
    }
}
