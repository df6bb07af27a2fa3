//! Reads buffers and frames back from the GPU. A running saver never reads its flakes back.

use std::ops::Range;
use std::sync::mpsc;

use anyhow::Context;
use bytemuck::Pod;
use image::{ImageBuffer, Pixel};
use wgpu::{BufferUsages, CommandEncoder};

use super::Gpu;

impl Gpu {
    pub fn read_buffer<T: Pod>(&self, buffer: &wgpu::Buffer) -> anyhow::Result<Vec<T>> {
        let staging = self.staging(buffer.size());
        let copy = |encoder: &mut CommandEncoder| encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, buffer.size());
        self.read_through(&staging, copy, |bytes| {
            bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
        })
    }

    /// Reads a texture of `PICTURE_FORMAT`, with its alpha or without, in bands small enough for any adapter's buffers.
    pub fn read_picture<P: Pixel<Subpixel = u8>>(
        &self,
        texture: &wgpu::Texture,
    ) -> anyhow::Result<ImageBuffer<P, Vec<u8>>> {
        let channels = usize::from(P::CHANNEL_COUNT);
        const BAND_ROWS: u32 = 1024;
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = Self::row_bytes(width);
        let mut pixels: Vec<u8> = Vec::with_capacity(width as usize * height as usize * channels);
        for top in (0..height).step_by(BAND_ROWS as usize) {
            let rows = BAND_ROWS.min(height - top);
            let staging = self.staging(u64::from(row_bytes * rows));
            let keep_colors = |band: &[u8]| {
                let rows = band.chunks_exact(row_bytes as usize);
                rows.flat_map(|row| &row.as_chunks::<4>().0[..width as usize])
                    .for_each(|pixel| pixels.extend_from_slice(&pixel[..channels]));
            };
            self.read_through(
                &staging,
                |encoder| Self::copy_rows(encoder, texture, top..top + rows, &staging),
                keep_colors,
            )?;
        }
        ImageBuffer::from_raw(width, height, pixels).context("the frame came back incomplete")
    }

    /// The padded length of a row of four-byte pixels in a staging buffer.
    pub fn row_bytes(width: u32) -> u32 {
        (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }

    pub fn copy_rows(encoder: &mut CommandEncoder, texture: &wgpu::Texture, rows: Range<u32>, buffer: &wgpu::Buffer) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(Self::row_bytes(texture.width())),
            rows_per_image: None,
        };
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: rows.start, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer, layout },
            wgpu::Extent3d { height: rows.end - rows.start, ..texture.size() },
        );
    }

    pub fn staging(&self, size: u64) -> wgpu::Buffer {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Fills a staging buffer with `copy`, waits, and lets `read` see its bytes.
    pub fn read_through<T>(
        &self,
        staging: &wgpu::Buffer,
        copy: impl FnOnce(&mut CommandEncoder),
        read: impl FnOnce(&[u8]) -> T,
    ) -> anyhow::Result<T> {
        self.submit("readback", copy);
        self.read_staged(staging, read)
    }

    /// The same for a staging buffer whose copy has been submitted.
    pub fn read_staged<T>(&self, staging: &wgpu::Buffer, read: impl FnOnce(&[u8]) -> T) -> anyhow::Result<T> {
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.finish()?;
        mapped.recv()??;
        let result = read(&staging.get_mapped_range(..)?);
        staging.unmap();
        Ok(result)
    }
}
