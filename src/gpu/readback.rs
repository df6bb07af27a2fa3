//! Reads buffers and frames back from the GPU. A running saver never does.

use std::sync::mpsc;

use anyhow::Context;
use bytemuck::Pod;
use image::RgbImage;
use wgpu::BufferUsages;

use super::Gpu;

impl Gpu {
    pub fn read_buffer<T: Pod>(&self, buffer: &wgpu::Buffer) -> anyhow::Result<Vec<T>> {
        self.read(buffer.size(), |encoder, staging| encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size()))
    }

    /// Reads a texture of `PICTURE_FORMAT`, in bands small enough for any adapter's buffers.
    pub fn read_picture(&self, texture: &wgpu::Texture) -> anyhow::Result<RgbImage> {
        const BAND_ROWS: u32 = 1024;
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut pixels: Vec<u8> = Vec::with_capacity(width as usize * height as usize * 3);
        for y in (0..height).step_by(BAND_ROWS as usize) {
            let rows = BAND_ROWS.min(height - y);
            let band: Vec<[u8; 4]> = self.read(u64::from(row_bytes * rows), |encoder, buffer| {
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() },
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
                );
            })?;
            for pixel in band.chunks_exact(row_bytes as usize / 4).flat_map(|row| &row[..width as usize]) {
                pixels.extend_from_slice(&pixel[..3]);
            }
        }
        RgbImage::from_raw(width, height, pixels).context("the frame came back incomplete")
    }

    fn read<T: Pod>(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> anyhow::Result<Vec<T>> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit("readback", |encoder| copy(encoder, &staging));
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.finish()?;
        mapped.recv()??;
        let mut items = vec![T::zeroed(); size as usize / size_of::<T>()];
        bytemuck::cast_slice_mut(&mut items).copy_from_slice(&staging.get_mapped_range(..)?);
        Ok(items)
    }
}
