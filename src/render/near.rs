//! What is laid over the painting on the nearest hill's plane: the user's scenery, and the snow that has built up.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::BindingResource::{Sampler, TextureView};

use super::Parts;
use super::shaders::{COVER, LIGHT, NEARNESS, PICTURE, PROP, SAMPLER, SNOW_LIGHT, VIEW};
use crate::gpu::{Draw, PICTURE_FORMAT, view_of};
use crate::import::Picture;
use crate::scene::scenery::{Prop, Stance, box_around};
use crate::sim::Layer;

/// What lies this far outside a region, in world units, may still touch its pixels.
const SLACK: f32 = 0.02;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placed {
    sides: [Vec2; 2],
    origin: Vec2,
    is_planted: f32,
    is_shown: f32,
}

pub struct Near {
    width: f32,
    /// Back to front.
    props: Vec<PropDraw>,
    cover: Option<Draw>,
}

struct PropDraw {
    draw: Draw,
    placed: wgpu::Buffer,
    reach: Range<f32>,
}

impl Near {
    pub fn new(parts: &Parts) -> Self {
        let Parts { gpu, scene, simulation, easel, .. } = *parts;
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
        let (nearness, snow_light) = (view_of(&easel.shown.nearness), view_of(&easel.shown.snow_light));
        let underlay = [
            (VIEW, easel.uniforms.view.binding()),
            (SAMPLER, Sampler(&sampler)),
            (NEARNESS, TextureView(&nearness)),
            (SNOW_LIGHT, TextureView(&snow_light)),
        ];
        let draw = |spec, own| gpu.draw(spec, PICTURE_FORMAT, &[&underlay[..], &[own]].concat());

        let mut textures: HashMap<*const Picture, wgpu::TextureView> = HashMap::new();
        for Prop { picture, .. } in &scene.props {
            let upload = || gpu.picture("prop", picture.levels_within(gpu.longest_texture_side()));
            textures.entry(Arc::as_ptr(picture)).or_insert_with(upload);
        }
        let prop_draw = |prop: &Prop| {
            let placed = Placed {
                sides: [prop.placement.x_axis, prop.placement.y_axis],
                origin: prop.placement.translation,
                is_planted: (prop.stance == Stance::Planted).into(),
                is_shown: (prop.stance != Stance::Mask).into(),
            };
            let (low, high) = box_around(prop.placement);
            PropDraw {
                draw: draw(&PROP, (PICTURE, TextureView(&textures[&Arc::as_ptr(&prop.picture)]))),
                placed: gpu.buffer_of("prop", &[placed], wgpu::BufferUsages::VERTEX),
                reach: low.x..high.x,
            }
        };
        let (planted, in_front): (Vec<_>, Vec<_>) = scene.props.iter().partition(|prop| prop.stance == Stance::Planted);
        let has_cover = simulation.nearest().cover.is_growing();
        Self {
            width: scene.width,
            props: planted.into_iter().chain(in_front).map(prop_draw).collect(),
            cover: has_cover.then(|| draw(&COVER, (LIGHT, easel.uniforms.light.binding()))),
        }
    }

    /// The heights between which the cover can change the picture, across these shares of the screen's width.
    pub fn cover_heights(&self, layer: &Layer, shares: Range<f32>) -> Range<f32> {
        let ledges = layer.ground.ledges_between(shares.start * self.width - SLACK, shares.end * self.width + SLACK);
        let snowy = layer.ground.ledges[ledges].iter().filter(|ledge| ledge.capacity > 0.0);
        // Snow also blends a little way down into what it lies on.
        snowy.fold(1.0..0.0, |range, ledge| {
            range.start.min(ledge.top - ledge.capacity)..range.end.max(ledge.top + ledge.capacity)
        })
    }

    /// Draws at least what lies across these shares of the screen's width.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, layer: &Layer, shares: Range<f32>) {
        let (left, right) = (shares.start * self.width, shares.end * self.width);
        for prop in self.props.iter().filter(|prop| prop.reach.start < right + SLACK && prop.reach.end > left - SLACK) {
            prop.draw.set(pass);
            pass.set_vertex_buffer(0, prop.placed.slice(..));
            pass.draw(0..4, 0..1);
        }
        if let Some(draw) = &self.cover {
            let ledges = layer.ground.ledges_between(left, right);
            draw.set(pass);
            pass.set_vertex_buffer(0, layer.buffers.ledges.slice(..));
            pass.set_vertex_buffer(1, layer.buffers.cover.slice(..));
            pass.draw(0..4, ledges.start as u32..ledges.end as u32);
        }
    }
}
