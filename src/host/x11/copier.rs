//! Shows frames by reading them back and handing their pixels to the X server, through shared memory if it can.
//!
//! Drivers present on only some depths of screen. And on a server without DRI3, such as a virtual machine's or a remote
//! desktop's, Mesa's software driver pushes every frame through the socket, which costs more than drawing it.

use anyhow::{Context, ensure};
use memmap2::{MmapMut, MmapOptions};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::image::{BitsPerPixel, Image, ScanlinePad};
use x11rb::protocol::shm::{ConnectionExt as _, PutImageRequest, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;

use super::packer::Packer;
use super::pixels::Packing;
use super::tiles::{PixelBox, Tiles};
use super::window::SEE_THROUGH_DEPTH;
use crate::geometry::Viewport;
use crate::gpu::{AdapterKind, Gpu};
use crate::host::output::swapchain::Presenter;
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
    readback: Readback,
    memory: MmapMut,
    /// The server's name for the memory, if it shares it.
    segment: Option<Seg>,
    tiles: Tiles,
}

enum Readback {
    Whole(wgpu::Buffer),
    /// For a see-through window on a card.
    Sparse(Box<Packer>),
}

impl Copier {
    /// Than the driver's own way of presenting.
    pub fn is_faster_for(gpu: &Gpu) -> bool {
        let lacks_dri3 = || {
            let server = RustConnection::connect(None);
            server.is_ok_and(|(server, _)| matches!(server.extension_information("DRI3"), Ok(None)))
        };
        gpu.kind == AdapterKind::Software && gpu.adapter.get_info().backend == wgpu::Backend::Vulkan && lacks_dri3()
    }

    pub fn new(gpu: &Gpu, window: Window, size: Viewport) -> anyhow::Result<Self> {
        let server = RustConnection::connect(None)?.0;
        let depth = server.get_geometry(window)?.reply()?.depth;
        let packing = Packing::of(server.setup(), depth, server.get_window_attributes(window)?.reply()?.visual)?;
        let pen = server.generate_id()?;
        server.create_gc(pen, window, &CreateGCAux::new())?.check()?;
        let frame = Frame::new(gpu, &server, &packing, depth, size)?;
        Ok(Self { gpu: gpu.clone(), server, window, depth, pen, packing, frame })
    }

    /// Returns once the server has taken the frame, so that the next cannot overwrite it.
    fn show(&self, patches: &[PixelBox]) -> anyhow::Result<()> {
        let Self { server, window, pen, depth, frame, .. } = self;
        let [stride, height] = [frame.stride, frame.size.height].map(|side| side as u16);
        let requests = if let Some(segment) = frame.segment {
            let put = |[columns, rows]: &PixelBox| {
                let request = PutImageRequest {
                    drawable: *window,
                    gc: *pen,
                    total_width: stride,
                    total_height: height,
                    src_x: columns.start as u16,
                    src_y: rows.start as u16,
                    src_width: columns.len() as u16,
                    src_height: rows.len() as u16,
                    dst_x: columns.start as i16,
                    dst_y: rows.start as i16,
                    depth: *depth,
                    format: ImageFormat::Z_PIXMAP.into(),
                    shmseg: segment,
                    ..PutImageRequest::default()
                };
                server.send_trait_request_without_reply(request)
            };
            patches.iter().map(put).collect::<Result<_, _>>()?
        } else {
            let bits = BitsPerPixel::try_from(8 * self.packing.bytes_per_pixel as u8)?;
            let (order, pixels) = (server.setup().image_byte_order.try_into()?, frame.memory[..].into());
            Image::new(stride, height, ScanlinePad::Pad32, *depth, bits, order, pixels)?
                .put(server, *window, *pen, 0, 0)?
        };
        // Once the last has been checked, the others need no round trip.
        requests.into_iter().rev().try_for_each(|request| Ok(request.check()?))
    }
}

impl Presenter for Copier {
    fn acquire(&mut self, size: Viewport) -> anyhow::Result<Option<(Screen, wgpu::Texture)>> {
        if size.within(self.gpu.longest_texture_side()) != self.frame.size {
            let old = std::mem::replace(
                &mut self.frame,
                Frame::new(&self.gpu, &self.server, &self.packing, self.depth, size)?,
            );
            old.segment.map(|segment| self.server.shm_detach(segment)).transpose()?;
        }
        Ok(Some((Screen { size: self.frame.size, format: FORMAT }, self.frame.texture.clone())))
    }

    fn after_drawing(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Frame { size, texture, readback, .. } = &self.frame;
        match readback {
            Readback::Whole(staging) => Gpu::copy_rows(encoder, texture, 0..size.height, staging),
            Readback::Sparse(packer) => packer.pack(encoder),
        }
    }

    fn present(&mut self) -> anyhow::Result<bool> {
        let Frame { size, stride, readback, memory, tiles, .. } = &mut self.frame;
        let stride = *stride as usize;
        let patches = match readback {
            Readback::Sparse(packer) => packer.read(|list| tiles.update_from_list(list, stride, memory)),
            Readback::Whole(staging) if is_mostly_clear(self.depth, &self.packing) => {
                self.gpu.read_staged(staging, |pixels| tiles.update(pixels, stride, memory))
            }
            Readback::Whole(staging) => self.gpu.read_staged(staging, |pixels| {
                self.packing.pack(pixels, stride, memory);
                vec![[size.width, size.height].map(|side| 0..side as usize)]
            }),
        }?;
        // If the window or the server has gone, the host is about to hear of it too.
        Ok(self.show(&patches).is_ok())
    }
}

impl Frame {
    fn new(gpu: &Gpu, server: &RustConnection, packing: &Packing, depth: u8, size: Viewport) -> anyhow::Result<Self> {
        let size = size.within(gpu.longest_texture_side());
        let drawn_bytes = Gpu::row_bytes(size.width).checked_mul(size.height).context("the window is too large")?;
        let bytes = drawn_bytes / 4 * packing.bytes_per_pixel as u32;
        let (memory, segment) = match shared_memory(server, bytes) {
            Ok((memory, segment)) => (memory, Some(segment)),
            Err(_) => (MmapMut::map_anon(bytes as usize)?, None),
        };
        let (texture, stride) = (gpu.canvas("frame", size, FORMAT), Gpu::row_bytes(size.width) / 4);
        let is_sparse = gpu.kind != AdapterKind::Software && is_mostly_clear(depth, packing);
        let readback = match is_sparse.then(|| Packer::new(gpu, &texture, stride)).flatten() {
            Some(packer) => Readback::Sparse(Box::new(packer)),
            None => Readback::Whole(gpu.staging(drawn_bytes.into())),
        };
        Ok(Self { size, stride, texture, readback, memory, segment, tiles: Tiles::default() })
    }
}

fn is_mostly_clear(depth: u8, packing: &Packing) -> bool {
    depth == SEE_THROUGH_DEPTH && packing.is_as_drawn()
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
