//! What a vista is painted from, and into.

use std::sync::Arc;

use super::billboards::Variant;
use crate::clock::Timing;
use crate::gpu::Gpu;
use crate::render::painting::Painting;
use crate::render::subject::{Subject, Uniforms};
use crate::scene::land::layout::Layout;

#[derive(Clone)]
pub struct VistaSources {
    pub gpu: Gpu,
    pub subject: Subject,
    pub layout: Arc<Layout>,
    pub uniforms: Uniforms,
    /// The picture in place of the sky, if there is one.
    pub photo: Option<wgpu::TextureView>,
    /// Where each painting is made before it is shown.
    pub unfinished: Painting,
    pub shown: Painting,
    /// Filled with the maps, for the living things too.
    pub grain: wgpu::Texture,
    pub timing: Timing,
}

impl VistaSources {
    /// For another stage of the same first snow, with a forecast that looks on to `until`.
    pub fn at_stage(&self, snowed: f32, until: f32) -> Self {
        let subject = self.subject.at_stage(snowed, until);
        Self { uniforms: Uniforms::new(&self.gpu, &subject), subject, ..self.clone() }
    }

    pub(super) fn variant(&self) -> Variant {
        if self.subject.light.snowed < 1.0 { Variant::Autumn } else { Variant::Winter }
    }
}
