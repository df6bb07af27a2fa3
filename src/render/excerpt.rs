//! Shows one part of a picture in a frame of any size.

use glam::{Vec2, Vec4};
use wgpu::BindingResource::{Sampler, TextureView};

use super::shaders::EXCERPT;
use crate::geometry::Rect;
use crate::gpu::{Draw, Gpu, Uniform, draw_over, view_of};

pub struct Excerpt {
    picture: wgpu::Texture,
    /// In its pixels.
    part: Rect,
    /// Made when first needed.
    scaling: Option<Draw>,
}

impl Excerpt {
    pub fn new(picture: &wgpu::Texture, part: Rect) -> Self {
        Self { picture: picture.clone(), part, scaling: None }
    }

    /// Every target has to have the same format.
    pub fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        let Self { picture, part, scaling } = self;
        let is_alike = part.size().to_array() == [target.width(), target.height()]
            && target.format() == picture.format()
            && target.usage().contains(wgpu::TextureUsages::COPY_DST);
        if is_alike {
            let origin = wgpu::Origin3d { x: part.start.x as u32, y: part.start.y as u32, z: 0 };
            let from = wgpu::TexelCopyTextureInfo { origin, ..picture.as_image_copy() };
            return encoder.copy_texture_to_texture(from, target.as_image_copy(), target.size());
        }
        let draw = scaling.get_or_insert_with(|| scaled(gpu, picture, *part, target.format().remove_srgb_suffix()));
        draw.fill_target(&mut draw_over(encoder, "excerpt", &[target]));
    }
}

fn scaled(gpu: &Gpu, picture: &wgpu::Texture, part: Rect, format: wgpu::TextureFormat) -> Draw {
    let whole = Vec2::new(picture.width() as f32, picture.height() as f32);
    let part = Uniform::new(gpu, "part", &Vec4::from((part.start.as_vec2() / whole, part.size().as_vec2() / whole)));
    let (view, sampler) = (view_of(picture), gpu.sampler(wgpu::MipmapFilterMode::Nearest));
    gpu.draw(
        &EXCERPT,
        format,
        &[("picture", TextureView(&view)), ("smooth_sampler", Sampler(&sampler)), ("part", part.binding())],
    )
}
