//! Shows frames by reading them back and handing their pixels to the X server, through shared memory if it can.
//!
//! Drivers present on only some depths of screen. And on a server without DRI3, such as a virtual machine's or a remote
//! desktop's, Mesa's software driver pushes every frame through the socket, which costs more than drawing it.

use anyhow::{Context, ensure};
use memmap2::{MmapMut, MmapOptions};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::image::{BitsPerPixel, Image, ScanlinePad};
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;

use super::pixels::Packing;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::host::output::swapchain::{DrawFrame, Presenter};
use crate::render::Screen;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

pub struct Copier {
    gpu: Gpu,
    server: RustConnection,
    window: Window,
    depth: u8,
    pen: Gcontext,
    packing: Packing,
    frame: Frame,
}

/// All that has the window's size.
struct Frame {
    size: Viewport,
    /// The pixels from one row to the next.
    stride: u32,
    texture: wgpu::Texture,
    staging: wgpu::Buffer,
    memory: MmapMut,
    /// The server's name for the memory, if it shares it.
    segment: Option<Seg>,
}

impl Copier {
    /// Than the driver's own way of presenting.
    pub fn is_faster_for(gpu: &Gpu) -> bool {
        let lacks_dri3 = || {
            let server = RustConnection::connect(None);
            server.is_ok_and(|(server, _)| matches!(server.extension_information("DRI3"), Ok(None)))
        };
        gpu.is_software() && gpu.adapter.get_info().backend == wgpu::Backend::Vulkan && lacks_dri3()
    }

    pub fn new(gpu: &Gpu, window: Window, size: Viewport) -> anyhow::Result<Self> {
        let server = RustConnection::connect(None)?.0;
        let depth = server.get_geometry(window)?.reply()?.depth;
        let packing = Packing::of(server.setup(), depth, server.get_window_attributes(window)?.reply()?.visual)?;
        let pen = server.generate_id()?;
        server.create_gc(pen, window, &CreateGCAux::new())?.check()?;
        let frame = Frame::new(gpu, &server, &packing, size)?;
        Ok(Self { gpu: gpu.clone(), server, window, depth, pen, packing, frame })
    }

    /// Returns once the server has taken the frame, so that the next cannot overwrite it.
    fn show(&self) -> anyhow::Result<()> {
        let Self { server, window, pen, depth, frame, .. } = self;
        let [stride, width, height] = [frame.stride, frame.size.width, frame.size.height].map(|side| side as u16);
        let requests = if let Some(segment) = frame.segment {
            let (format, tells_when_done) = (ImageFormat::Z_PIXMAP.into(), false);
            vec![server.shm_put_image(
                *window,
                *pen,
                stride,
                height,
                0,
                0,
                width,
                height,
                0,
                0,
                *depth,
                format,
                tells_when_done,
                segment,
                0,
            )?]
        } else {
            let bits = BitsPerPixel::try_from(8 * self.packing.bytes_per_pixel as u8)?;
            let (order, pixels) = (server.setup().image_byte_order.try_into()?, frame.memory[..].into());
            Image::new(stride, height, ScanlinePad::Pad32, *depth, bits, order, pixels)?
                .put(server, *window, *pen, 0, 0)?
        };
        requests.into_iter().try_for_each(|request| Ok(request.check()?))
    }
}

impl Presenter for Copier {
    fn present(&mut self, size: Viewport, draw: DrawFrame) -> anyhow::Result<bool> {
        if size.within(self.gpu.longest_texture_side()) != self.frame.size {
            let old = std::mem::replace(&mut self.frame, Frame::new(&self.gpu, &self.server, &self.packing, size)?);
            old.segment.map(|segment| self.server.shm_detach(segment)).transpose()?;
        }
        let Frame { size, stride, texture, staging, memory, .. } = &mut self.frame;
        draw(Screen { size: *size, format: FORMAT }, texture)?;
        let copy = |encoder: &mut wgpu::CommandEncoder| Gpu::copy_rows(encoder, texture, 0..size.height, staging);
        self.gpu.read_through(staging, copy, |pixels| self.packing.pack(pixels, *stride as usize, memory))?;
        // If the window or the server has gone, the host is about to hear of it too.
        Ok(self.show().is_ok())
    }
}

impl Frame {
    fn new(gpu: &Gpu, server: &RustConnection, packing: &Packing, size: Viewport) -> anyhow::Result<Self> {
        let size = size.within(gpu.longest_texture_side());
        let drawn_bytes = Gpu::row_bytes(size.width).checked_mul(size.height).context("the window is too large")?;
        let bytes = drawn_bytes / 4 * packing.bytes_per_pixel as u32;
        let (memory, segment) = match shared_memory(server, bytes) {
            Ok((memory, segment)) => (memory, Some(segment)),
            Err(_) => (MmapMut::map_anon(bytes as usize)?, None),
        };
        let (texture, staging) = (gpu.canvas("frame", size, FORMAT), gpu.staging(drawn_bytes.into()));
        Ok(Self { size, stride: Gpu::row_bytes(size.width) / 4, texture, staging, memory, segment })
    }
}

#[allow(unsafe_code)]
fn shared_memory(server: &RustConnection, bytes: u32) -> anyhow::Result<(MmapMut, Seg)> {
    // A reply that carries a descriptor never arrives over a network.
    ensure!(std::env::var("DISPLAY")?.starts_with(':'), "the server is not local");
    let segment = server.generate_id()?;
    let file = server.shm_create_segment(segment, bytes, false)?.reply()?.shm_fd;
    // SAFETY: the server made this file for this segment alone, never resizes it, and only reads it.
    Ok((unsafe { MmapOptions::new().len(bytes as usize).map_mut(&file)? }, segment))
}
