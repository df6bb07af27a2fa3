//! What a painting is of.

use std::sync::Arc;

use super::light::Light;
use super::sky::Sky;
use super::view::View;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, Uniform};
use crate::import::{LoadedConfig, Picture};
use crate::scene::Scene;
use crate::scene::hill::Hill;
use crate::scene::land::layout::Layout;

/// All that a painting is made from. While this stays the same, nothing is painted again.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub(super) size: Viewport,
    pub(super) view: View,
    pub(super) sky: Sky,
    pub(super) light: Light,
    pub(super) photo: Option<Arc<Picture>>,
    pub(super) hill: Option<Arc<Hill>>,
    pub(super) layout: Option<Arc<Layout>>,
}

impl Subject {
    pub fn new(size: Viewport, loaded: &LoadedConfig, scene: &Scene) -> Self {
        let light = Light::new(&loaded.config, scene);
        Self {
            size,
            view: View::new(size, &loaded.config.display, scene),
            sky: Sky::new(loaded, scene, &light),
            light,
            photo: loaded.sky.clone(),
            hill: scene.hill.clone(),
            layout: scene.layout.clone(),
        }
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
