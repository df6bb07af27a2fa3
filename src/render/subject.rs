//! What a painting is of.

use std::sync::Arc;

use super::Quality;
use super::light::Light;
use super::sky::Sky;
use super::view::View;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, Uniform};
use crate::import::{LoadedConfig, Picture};
use crate::scene::Scene;
use crate::scene::hill::Hill;
use crate::scene::land::layout::Layout;
use crate::scene::winter::Winter;

/// All that a painting is made from. While this stays the same, nothing is painted again.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub(super) size: Viewport,
    /// Of each pixel of the land.
    pub(super) samples: u32,
    /// For a first snow, the stages at which it is painted and the samples of those that only pass.
    pub(super) passing: Option<(&'static [f32], u32)>,
    pub(super) view: View,
    pub(super) sky: Sky,
    pub(super) light: Light,
    pub(super) photo: Option<Arc<Picture>>,
    pub(super) hill: Option<Arc<Hill>>,
    pub(super) layout: Option<Arc<Layout>>,
}

impl Subject {
    pub fn new(size: Viewport, quality: Quality, winter: Winter, loaded: &LoadedConfig, scene: &Scene) -> Self {
        let (has_land, is_passing) = (scene.layout.is_some(), winter.is_passing());
        // A first snow is one subject from its start to its end.
        let snowed = if !has_land {
            1.0
        } else if is_passing {
            0.0
        } else {
            winter.snowed()
        };
        let mut light = Light::new(&loaded.config, scene);
        light.snowed = snowed;
        Self {
            size,
            samples: quality.samples,
            passing: (has_land && is_passing).then_some((quality.stages, quality.passing_samples)),
            view: View::new(size, &loaded.config.display, scene),
            sky: Sky::new(loaded, scene, &light),
            light,
            photo: loaded.sky.clone(),
            hill: scene.hill.clone(),
            layout: scene.layout.clone(),
        }
    }

    /// One painting of a first snow. That at 1 is winter's own subject.
    pub(super) fn at_stage(&self, snowed: f32, until: f32) -> Self {
        let mut subject = Self { passing: self.passing.filter(|_| snowed < 1.0), ..self.clone() };
        (subject.light.snowed, subject.light.until) = (snowed, until);
        subject
    }

    pub(super) fn samples_now(&self) -> u32 {
        self.passing.map_or(self.samples, |(_, samples)| samples)
    }

    /// The picture in place of the sky, if there is one.
    pub(super) fn upload_photo(&self, gpu: &Gpu) -> Option<wgpu::TextureView> {
        let longest = self.sky.picture_box.z.max(self.sky.picture_box.w) * self.size.height as f32;
        Some(gpu.picture("photo", self.photo.as_ref()?.sharpened(longest).levels_within(gpu.longest_texture_side())))
    }
}

/// A subject as the shaders read it.
#[derive(Clone)]
pub struct Uniforms {
    pub view: Uniform<View>,
    pub sky: Uniform<Sky>,
    pub light: Uniform<Light>,
}

impl Uniforms {
    pub fn new(gpu: &Gpu, subject: &Subject) -> Self {
        Self {
            view: Uniform::new(gpu, "view", &subject.view),
            sky: Uniform::new(gpu, "sky", &subject.sky),
            light: Uniform::new(gpu, "light", &subject.light),
        }
    }
}
