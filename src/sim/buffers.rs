//! The buffers of one layer that several of its passes bind.

use super::uniforms::{LayerSettings, Moment};
use crate::gpu::Uniform;

pub struct Buffers {
    pub settings: Uniform<LayerSettings>,
    pub columns: wgpu::Buffer,
    pub ledges: wgpu::Buffer,
    pub cover: wgpu::Buffer,
}

impl Buffers {
    /// The common bindings, and a pass's own.
    pub(super) fn bindings<'a>(
        &'a self,
        moment: &'a Uniform<Moment>,
        own: impl IntoIterator<Item = (&'static str, wgpu::BindingResource<'a>)>,
    ) -> Vec<(&'static str, wgpu::BindingResource<'a>)> {
        let common = [
            ("layer", self.settings.binding()),
            ("layer_settings", self.settings.binding()),
            ("now", moment.binding()),
            ("columns", self.columns.as_entire_binding()),
            ("ledges", self.ledges.as_entire_binding()),
            ("cover", self.cover.as_entire_binding()),
        ];
        common.into_iter().chain(own).collect()
    }
}
