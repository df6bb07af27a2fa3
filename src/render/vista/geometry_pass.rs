//! The first half of a sample: finds what each pixel of a strip shows, and how far away that is.

use std::sync::Arc;

use wgpu::BindingResource::{self, TextureView};
use wgpu::{LoadOp, TextureFormat, TextureUsages};

use super::billboards::{Draws, Variant};
use super::sample::Sample;
use super::shaders::*;
use super::{Maps, VistaSources};
use crate::geometry::Viewport;
use crate::gpu::{Compute, Draw, Gpu, PICTURE_FORMAT, Uniform, begin_depth_pass, compute_pass, view_of};
use crate::scene::land::layout::Layout;

/// Walking a column costs as much as lighting this many pixels of it, however few it has.
const FEWEST_ROWS: u32 = 600;

pub struct GeometryPass {
    /// Of a strip. Each texture is that wide.
    pub width: u32,
    pub sample: Uniform<Sample>,
    /// Each pixel's material, once it has looked.
    pub depth: wgpu::TextureView,
    billboard_parts: [wgpu::TextureView; 4],
    shown: wgpu::TextureView,
    size: Viewport,
    jitter: f32,
    layout: Arc<Layout>,
    maps: Arc<Maps>,
    walk: Compute,
    stand_billboards: Draws,
    sort: Draw,
}

impl GeometryPass {
    pub fn new(vista: &VistaSources, maps: &Arc<Maps>, size: Viewport, variant: Variant) -> Self {
        let VistaSources { gpu, layout, uniforms, .. } = vista;
        let affordable = (gpu.quirks().pixels_in_a_job / size.height.max(FEWEST_ROWS) / WALK_GROUP).max(1) * WALK_GROUP;
        let width = affordable.min(size.width.next_multiple_of(WALK_GROUP));
        let texture = |label, format, usage| view_of(&gpu.texture(label, [width, size.height], 1, format, usage));
        let target = |label, format| texture(label, format, TextureUsages::RENDER_ATTACHMENT);
        let ground_distances = texture("ground distances", TextureFormat::R32Float, TextureUsages::STORAGE_BINDING);
        let billboard_parts = BILLBOARD_FORMATS.map(|format| target("billboards", format));
        let sample = Uniform::new(gpu, "sample", &Sample::new(layout, size, 0..width));
        let own = [
            ("view", uniforms.view.binding()),
            ("light", uniforms.light.binding()),
            ("this_sample", sample.binding()),
            ("heights", TextureView(&maps.heights)),
            ("ground_distances", TextureView(&ground_distances)),
            ("billboard_bodies", TextureView(&billboard_parts[2])),
        ];
        let sources = [&maps.ground()[..], &own].concat();
        Self {
            walk: gpu.compute(&WALK, &sources),
            stand_billboards: maps.billboards.standing_draws(gpu, variant, &sources),
            sort: gpu.draw_with(&SORT, &[("IS_OPEN", layout.nature.water.is_open().into())], PICTURE_FORMAT, &sources),
            depth: target("depth", DEPTH_FORMAT),
            shown: target("shown", SHOWN_FORMAT),
            jitter: vista.subject.view.antialias,
            layout: layout.clone(),
            maps: maps.clone(),
            width,
            size,
            sample,
            billboard_parts,
        }
    }

    /// What it leaves for the second half to read.
    pub fn findings(&self) -> impl Iterator<Item = (&'static str, BindingResource<'_>)> {
        let names = ["billboard_surfaces", "billboard_facings", "billboard_bodies", "billboard_finishes"];
        let billboards = names.into_iter().zip(self.billboard_parts.iter().map(TextureView));
        billboards.chain([("shown", TextureView(&self.shown))])
    }

    /// The column at which each strip starts.
    pub fn lefts(&self) -> impl Iterator<Item = u32> + use<> {
        (0..self.size.width).step_by(self.width as usize)
    }

    /// Keeps a pass over the whole picture to one strip.
    pub fn confine(&self, pass: &mut wgpu::RenderPass, left: u32) {
        pass.set_scissor_rect(left, 0, self.width.min(self.size.width - left), self.size.height);
    }

    /// For the sample with this index.
    pub fn look(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, left: u32, index: u32) {
        let sample = Sample::new(&self.layout, self.size, left..left + self.width).numbered(index, self.jitter);
        self.sample.write(gpu, &sample);
        self.walk.dispatch(&mut compute_pass(encoder, "walk"), self.width / WALK_GROUP, 1);

        let strip = sample.span(&self.layout);
        self.maps.billboards.draw(
            gpu,
            &mut begin_depth_pass(
                encoder,
                "billboards",
                &self.billboard_parts.each_ref(),
                &self.depth,
                LoadOp::Clear(1.0),
            ),
            &self.stand_billboards,
            |_, span| span.start < strip.end && span.end > strip.start,
        );
        self.sort.fill_target(&mut begin_depth_pass(encoder, "sort", &[&self.shown], &self.depth, LoadOp::Load));
    }
}
