//! Shows a software adapter's frames through memory that is shared with the X server.
//!
//! On a server without DRI3, such as a virtual machine's or a remote desktop's, Mesa pushes every frame through the
//! socket instead, which costs more than drawing it.

use anyhow::{Context, ensure};
use memmap2::{MmapMut, MmapOptions};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, ImageOrder, Window};
use x11rb::rust_connection::RustConnection;

use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::host::swapchain::{DrawFrame, Presenter};
use crate::render::Screen;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct SharedMemory {
    gpu: Gpu,
    server: RustConnection,
    window: Window,
    depth: u8,
    pen: Gcontext,
    frame: Frame,
}

/// All that has the window's size.
struct Frame {
    size: Viewport,
    texture: wgpu::Texture,
    staging: wgpu::Buffer,
    segment: Seg,
    memory: MmapMut,
}

impl SharedMemory {
    /// Fails, with the reason, wherever an ordinary surface is as good or is the only way.
    pub fn new(gpu: &Gpu, window: Window, size: Viewport) -> anyhow::Result<Self> {
        ensure!(
            gpu.is_software() && gpu.adapter.get_info().backend == wgpu::Backend::Vulkan,
            "the driver needs no help"
        );
        let server = RustConnection::connect(None)?.0;
        ensure!(server.extension_information("DRI3")?.is_none(), "the driver shares memory by itself");
        // A reply that carries a descriptor never arrives over a network.
        ensure!(std::env::var("DISPLAY")?.starts_with(':'), "the server is not local");

        let (depth, visual) =
            (server.get_geometry(window)?.reply()?.depth, server.get_window_attributes(window)?.reply()?.visual);
        let setup = server.setup();
        let mut visuals = setup.roots.iter().flat_map(|screen| &screen.allowed_depths).flat_map(|depth| &depth.visuals);
        let is_blue_first = setup.image_byte_order == ImageOrder::LSB_FIRST
            && setup.pixmap_formats.iter().any(|format| (format.depth, format.bits_per_pixel) == (depth, 32))
            && visuals.any(|known| (known.visual_id, known.red_mask, known.blue_mask) == (visual, 0xff_0000, 0xff));
        ensure!(is_blue_first, "the window has another kind of pixel");

        let pen = server.generate_id()?;
        server.create_gc(pen, window, &CreateGCAux::new())?.check()?;
        Ok(Self { frame: Frame::new(gpu, &server, size)?, gpu: gpu.clone(), server, window, depth, pen })
    }

    /// Returns once the server has taken the frame, so that the next cannot overwrite it.
    fn show(&self) -> anyhow::Result<()> {
        let Frame { size, segment, .. } = self.frame;
        let [stride, width, height] = [Gpu::row_bytes(size.width) / 4, size.width, size.height].map(|side| side as u16);
        let (window, pen, depth, format) = (self.window, self.pen, self.depth, ImageFormat::Z_PIXMAP.into());
        let request = self
            .server
            .shm_put_image(window, pen, stride, height, 0, 0, width, height, 0, 0, depth, format, false, segment, 0);
        Ok(request?.check()?)
    }
}

impl Presenter for SharedMemory {
    fn present(&mut self, size: Viewport, draw: DrawFrame) -> anyhow::Result<bool> {
        if size.within(self.gpu.longest_texture_side()) != self.frame.size {
            let old = std::mem::replace(&mut self.frame, Frame::new(&self.gpu, &self.server, size)?);
            self.server.shm_detach(old.segment)?;
        }
        let Frame { size, texture, staging, memory, .. } = &mut self.frame;
        draw(Screen { size: *size, format: FORMAT }, texture)?;
        let copy = |encoder: &mut wgpu::CommandEncoder| Gpu::copy_rows(encoder, texture, 0..size.height, staging);
        self.gpu.read_through(staging, copy, |pixels| memory.copy_from_slice(pixels))?;
        // If the window or the server has gone, the host is about to hear of it too.
        Ok(self.show().is_ok())
    }
}

impl Frame {
    #[allow(unsafe_code)]
    fn new(gpu: &Gpu, server: &RustConnection, size: Viewport) -> anyhow::Result<Self> {
        let size = size.within(gpu.longest_texture_side());
        let bytes = Gpu::row_bytes(size.width).checked_mul(size.height).context("the window is too large")?;
        let segment = server.generate_id()?;
        let file = server.shm_create_segment(segment, bytes, false)?.reply()?.shm_fd;
        // SAFETY: the server made this file for this segment alone, never resizes it, and only reads it.
        let memory = unsafe { MmapOptions::new().len(bytes as usize).map_mut(&file)? };
        Ok(Self {
            size,
            texture: gpu.canvas("frame", size, FORMAT),
            staging: gpu.staging(bytes.into()),
            segment,
            memory,
        })
    }
}
