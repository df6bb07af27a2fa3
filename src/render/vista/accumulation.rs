//! The mean of the land's samples, and how an old one is given new colours.

use wgpu::BindingResource::{Sampler, TextureView};

use super::shaders::{HALF_FORMAT, RELIGHT};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT, size_of_texture, view_of};
use crate::render::painting::{Job, Painting, Stage, fill};

/// Against lighting a pixel of the picture.
const RELIGHT_COST: f32 = 0.15;

#[derive(Clone)]
pub struct Accumulation {
    /// Linear.
    pub light: wgpu::TextureView,
    pub nearness: wgpu::TextureView,
}

impl Accumulation {
    pub fn new(gpu: &Gpu, size: Viewport) -> Self {
        Self {
            light: view_of(&gpu.canvas("land", size, HALF_FORMAT)),
            nearness: view_of(&gpu.canvas("land nearness", size, PICTURE_FORMAT)),
        }
    }

    /// One whose nearness is already where a painting needs it.
    pub fn for_painting(gpu: &Gpu, painting: &Painting) -> Self {
        let light = view_of(&gpu.canvas("land", size_of_texture(&painting.nearness), HALF_FORMAT));
        Self { light, nearness: view_of(&painting.nearness) }
    }

    pub fn size(&self) -> Viewport {
        size_of_texture(self.light.texture())
    }
}

/// The land in one set of colours, at two sizes.
#[derive(Clone)]
pub struct Sampling {
    pub draft: Accumulation,
    pub full: Accumulation,
}

impl Sampling {
    /// The jobs that guess `full` from its `draft`, with all of this one's detail.
    pub fn relight(&self, gpu: &Gpu, draft: &Accumulation, full: &Accumulation) -> Vec<Job> {
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Nearest);
        let bindings = [
            ("old_land", TextureView(&self.full.light)),
            ("old_nearness", TextureView(&self.full.nearness)),
            ("old_draft", TextureView(&self.draft.light)),
            ("new_draft", TextureView(&draft.light)),
            ("smooth_sampler", Sampler(&sampler)),
        ];
        let draw = gpu.draw(&RELIGHT, PICTURE_FORMAT, &bindings);
        fill(gpu, Stage::PostProcess, &draw, &[full.light.texture(), full.nearness.texture()], RELIGHT_COST)
    }
}
