//! Buffers and textures in a line each.

use std::marker::PhantomData;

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

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

pub fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    let format = Some(texture.format().remove_srgb_suffix());
    texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() })
}

impl Gpu {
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
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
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
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                level,
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(level.width() * 4), rows_per_image: None },
                wgpu::Extent3d { width: level.width(), height: level.height(), depth_or_array_layers: 1 },
            );
        }
        view_of(&texture)
    }

    /// A texture of one level that holds these bytes.
    pub fn texture_of(&self, label: &str, size: Viewport, format: TextureFormat, bytes: &[u8]) -> wgpu::Texture {
        let texture = self.texture(label, [size.width, size.height], 1, format, TextureUsages::COPY_DST);
        let bytes_per_row = Some(bytes.len() as u32 / size.height);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
        texture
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
