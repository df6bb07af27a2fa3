//! The buffers of one layer that several of its passes bind.

use super::shaders::{COLUMNS, COVER, LAYER, LEDGES, MOMENT};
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
        own: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
    ) -> Vec<(u32, wgpu::BindingResource<'a>)> {
        let common = [
            (LAYER, self.settings.binding()),
            (MOMENT, moment.binding()),
            (COLUMNS, self.columns.as_entire_binding()),
            (LEDGES, self.ledges.as_entire_binding()),
            (COVER, self.cover.as_entire_binding()),
        ];
        common.into_iter().chain(own).collect()
    }
}
