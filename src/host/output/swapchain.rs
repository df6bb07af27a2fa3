//! A window's surface: its format, its size, and what to do when a frame cannot be had.

use anyhow::{Context, bail, ensure};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture as Acquired, TextureFormat, TextureUsages};

use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::render::Screen;

pub struct Swapchain {
    /// The frame that is being drawn. It has to be dropped before the surface.
    acquired: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// The window's size when the surface was last found suboptimal. Some stay so whatever is done.
    suboptimal_at: Option<Viewport>,
    gpu: Gpu,
}

impl Swapchain {
    /// Whether what lies behind the window can show through its frames.
    pub fn can_blend(gpu: &Gpu, surface: &wgpu::Surface) -> bool {
        surface.get_capabilities(&gpu.adapter).alpha_modes.contains(&CompositeAlphaMode::PreMultiplied)
    }

    pub fn new(
        gpu: &Gpu,
        surface: wgpu::Surface<'static>,
        size: Viewport,
        is_see_through: bool,
    ) -> anyhow::Result<Self> {
        ensure!(!is_see_through || Self::can_blend(gpu, &surface), "it cannot draw a see-through window");
        let offered = surface.get_capabilities(&gpu.adapter);
        // An sRGB surface is drawn into through a plain view.
        let preferred = [
            TextureFormat::Bgra8Unorm,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Bgra8UnormSrgb,
            TextureFormat::Rgba8UnormSrgb,
            TextureFormat::Rgb10a2Unorm,
        ];
        let format = preferred.iter().find(|format| offered.formats.contains(format)).or(offered.formats.first());
        let format = *format.context("the window offers no format to draw in")?;
        let settings = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT | (offered.usages & TextureUsages::COPY_DST),
            format,
            view_formats: format.is_srgb().then(|| format.remove_srgb_suffix()).into_iter().collect(),
            // `AutoVsync` would choose a mode that tears whenever a frame is later than one refresh.
            present_mode: wgpu::PresentMode::Fifo,
            alpha_mode: if is_see_through { CompositeAlphaMode::PreMultiplied } else { CompositeAlphaMode::Auto },
            ..surface.get_default_config(&gpu.adapter, 1, 1).context("the adapter cannot draw in this window")?
        };
        let mut swapchain =
            Self { surface, settings, is_configured: false, suboptimal_at: None, acquired: None, gpu: gpu.clone() };
        swapchain.resize(size);
        Ok(swapchain)
    }

    /// Of a window larger than the adapter's largest texture, frames are as large as they can be.
    pub fn screen(&self) -> Screen {
        Screen {
            size: Viewport::new(self.settings.width, self.settings.height),
            format: self.settings.format.remove_srgb_suffix(),
        }
    }

    fn resize(&mut self, size: Viewport) {
        let size = size.within(self.gpu.longest_texture_side());
        self.is_configured &= size == self.screen().size;
        (self.settings.width, self.settings.height) = (size.width, size.height);
    }

    /// None if there is no frame to draw just now. An error means that surface and device have to be made anew.
    fn next_frame(&mut self) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        self.gpu.check()?;
        if !std::mem::replace(&mut self.is_configured, true) {
            self.gpu.configure(&self.surface, &self.settings);
            self.gpu.check()?;
        }
        Ok(match self.surface.get_current_texture() {
            Acquired::Success(frame) => Some(frame),
            Acquired::Suboptimal(frame) => {
                let size = self.screen().size;
                self.is_configured = self.suboptimal_at.replace(size) == Some(size);
                Some(frame)
            }
            Acquired::Outdated => {
                self.is_configured = false;
                None
            }
            Acquired::Timeout | Acquired::Occluded => None,
            Acquired::Lost => bail!("the window's surface was lost"),
            Acquired::Validation => bail!("the window's surface gave no frame"),
        })
    }
}

/// A way to get frames into a window.
pub trait Presenter {
    /// What to draw the next frame in, for a window of this size. None if no frame can be shown just now.
    fn acquire(&mut self, size: Viewport) -> anyhow::Result<Option<(Screen, wgpu::Texture)>>;

    /// Records whatever has to follow the drawing.
    fn after_drawing(&mut self, _: &mut wgpu::CommandEncoder) {}

    /// Shows the frame, once it has been submitted. False if the window has gone.
    fn present(&mut self) -> anyhow::Result<bool>;
}

impl Presenter for Swapchain {
    fn acquire(&mut self, size: Viewport) -> anyhow::Result<Option<(Screen, wgpu::Texture)>> {
        self.resize(size);
        self.acquired = self.next_frame()?;
        Ok(self.acquired.as_ref().map(|frame| (self.screen(), frame.texture.clone())))
    }

    fn present(&mut self) -> anyhow::Result<bool> {
        Ok(self.acquired.take().map(|frame| self.gpu.queue.present(frame)).is_some())
    }
}
