//! Buffers and textures in a line each.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use image::RgbaImage;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use crate::geometry::Viewport;

/// Plain, not sRGB: colours are mixed as they are stored, which costs a software renderer half as much.
pub const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A uniform buffer that holds one `T`.
#[derive(Clone)]
pub struct Uniform<T> {
    buffer: wgpu::Buffer,
    holds: PhantomData<T>,
}

impl<T: Pod> Uniform<T> {
    pub fn new(gpu: &Gpu, label: &str, value: &T) -> Self {
        let buffer = gpu.buffer(label, size_of::<T>().next_multiple_of(16) as u64, BufferUsages::UNIFORM);
        let uniform = Self { buffer, holds: PhantomData };
        uniform.write(gpu, value);
        uniform
    }

    /// Takes effect before the next submit, for all of it.
    pub fn write(&self, gpu: &Gpu, value: &T) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(value));
    }

    /// Takes effect at this point of the commands.
    pub fn write_in(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, value: &T) {
        gpu.write_in(encoder, &self.buffer, 0, bytemuck::bytes_of(value));
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

pub fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    let format = Some(texture.format().remove_srgb_suffix());
    texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() })
}

pub fn size_of_texture(texture: &wgpu::Texture) -> Viewport {
    Viewport::new(texture.width(), texture.height())
}

impl Gpu {
    /// Writes at this point of the commands. The queue's own writes all land before the whole submit.
    pub fn write_in(&self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, offset: u64, contents: &[u8]) {
        let usage = BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC;
        let size = contents.len() as u64;
        let source = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("write"),
            size,
            usage,
            mapped_at_creation: true,
        });
        // A device that has been lost gives no mapping, which wgpu's own helper for this would panic at.
        let Ok(()) = source.get_mapped_range_mut(..).map(|mut mapped| mapped.copy_from_slice(contents)) else { return };
        source.unmap();
        encoder.copy_buffer_to_buffer(&source, 0, buffer, offset, None);
    }

    /// Zeroed, and open to copies both ways.
    pub fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn buffer_of<T: Pod>(&self, label: &str, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(label, size_of_val(items) as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    /// A texture to draw into, and then to sample or copy.
    pub fn canvas(&self, label: &str, size: Viewport, format: TextureFormat) -> wgpu::Texture {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        self.texture(label, [size.width, size.height], 1, format, usage)
    }

    pub fn texture(
        &self,
        label: &str,
        size: [u32; 2],
        levels: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        #[cfg(test)]
        let usage = if self.spoils_textures { usage | TextureUsages::COPY_DST } else { usage };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        #[cfg(test)]
        self.spoil(&texture);
        texture
    }

    /// A canvas of one colour, for whatever may be read before all of it has been drawn.
    pub fn filled_canvas(&self, label: &str, size: Viewport, format: TextureFormat, texel: &[u8]) -> wgpu::Texture {
        let canvas = self.canvas(label, size, format);
        self.fill(&canvas, &texel.repeat(size.width as usize * size.height as usize));
        canvas
    }

    /// Uploads a picture with its mipmaps.
    pub fn picture(&self, label: &str, levels: &[RgbaImage]) -> wgpu::TextureView {
        let texture = self.texture(
            label,
            levels[0].dimensions().into(),
            levels.len() as u32,
            PICTURE_FORMAT,
            TextureUsages::COPY_DST,
        );
        for (mip_level, level) in (0..).zip(levels) {
            self.write_rows(&texture, mip_level, 0..level.height(), level);
        }
        view_of(&texture)
    }

    /// A texture of one level that holds these bytes.
    pub fn texture_of(&self, label: &str, size: Viewport, format: TextureFormat, bytes: &[u8]) -> wgpu::Texture {
        let texture = self.texture(label, [size.width, size.height], 1, format, TextureUsages::COPY_DST);
        self.fill(&texture, bytes);
        texture
    }

    fn fill(&self, texture: &wgpu::Texture, bytes: &[u8]) {
        self.write_rows(texture, 0, 0..texture.height(), bytes);
    }

    pub fn write_rows(&self, texture: &wgpu::Texture, mip_level: u32, rows: Range<u32>, bytes: &[u8]) {
        let (origin, height) = (wgpu::Origin3d { x: 0, y: rows.start, z: 0 }, rows.end - rows.start);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / height), ..Default::default() },
            wgpu::Extent3d { height, ..texture.size().mip_level_size(mip_level, texture.dimension()) },
        );
    }

    /// Sets every bit of a new texture, if asked to. In floats that is NaN.
    #[cfg(test)]
    fn spoil(&self, texture: &wgpu::Texture) {
        if self.spoils_textures && !texture.format().is_depth_stencil_format() {
            let texel_bytes = texture.format().block_copy_size(None).unwrap();
            self.fill(texture, &vec![u8::MAX; (texel_bytes * texture.width() * texture.height()) as usize]);
        }
    }

    pub fn sampler(&self, mipmap_filter: wgpu::MipmapFilterMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor { mipmap_filter, ..smooth_sampler() })
    }

    pub fn tiling_sampler(&self, filter: wgpu::FilterMode) -> wgpu::Sampler {
        let (address_mode_u, address_mode_v) = (wgpu::AddressMode::Repeat, wgpu::AddressMode::Repeat);
        let filtered = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        self.device.create_sampler(&wgpu::SamplerDescriptor { address_mode_u, address_mode_v, ..filtered })
    }

    /// It gives 1 where a depth is no farther than the map's.
    pub fn shadow_sampler(&self) -> wgpu::Sampler {
        let compare = Some(wgpu::CompareFunction::LessEqual);
        self.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth_sampler() })
    }
}

fn smooth_sampler() -> wgpu::SamplerDescriptor<'static> {
    let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
    wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() }
}
