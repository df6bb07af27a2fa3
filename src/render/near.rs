//! What is laid over the painting on the nearest hill's plane: the user's scenery, and the snow that has built up.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use wgpu::BindingResource::{Sampler, TextureView};

use super::RenderSources;
use super::shaders::PropInstance;
use super::shaders::{COVER, PROP};
use crate::gpu::{Draw, DrawSpec, PICTURE_FORMAT, view_of};
use crate::import::Picture;
use crate::scene::scenery::{Finish, Prop, Stance, box_around};
use crate::sim::Layer;

/// What lies this far outside a region, in world units, may still touch its pixels.
const SLACK: f32 = 0.02;

pub struct Near {
    width: f32,
    /// Back to front: those that never change, and those of the clocks.
    props: Vec<PropDraw>,
    clocks: Vec<PropDraw>,
    cover: Option<Draw>,
}

struct PropDraw {
    draw: Draw,
    placed: wgpu::Buffer,
    reach: Range<f32>,
}

impl Near {
    pub fn new(sources: &RenderSources) -> Self {
        let has_cover = sources.simulation.nearest().cover.is_growing();
        let cover =
            has_cover.then(|| laid_on_painting(sources, &COVER, ("light", sources.painter.uniforms.light.binding())));
        let mut near = Self {
            width: sources.scene.width,
            props: draws_of(sources, &sources.scene.props),
            clocks: Vec::new(),
            cover,
        };
        near.follow_clocks(sources);
        near
    }

    pub fn follow_clocks(&mut self, sources: &RenderSources) {
        self.clocks = sources.scene.face.as_ref().map(|face| draws_of(sources, &face.props)).unwrap_or_default();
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
        let is_in_reach = |prop: &&PropDraw| prop.reach.start < right + SLACK && prop.reach.end > left - SLACK;
        for prop in self.props.iter().chain(&self.clocks).filter(is_in_reach) {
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

fn laid_on_painting(
    RenderSources { gpu, painter, .. }: &RenderSources,
    spec: &DrawSpec,
    own: (&'static str, wgpu::BindingResource),
) -> Draw {
    let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
    let (nearness, snow_light) = (view_of(&painter.shown.nearness), view_of(&painter.shown.snow_light));
    let bindings = [
        ("view", painter.uniforms.view.binding()),
        ("smooth_sampler", Sampler(&sampler)),
        ("nearness", TextureView(&nearness)),
        ("snow_light", TextureView(&snow_light)),
        own,
    ];
    gpu.draw(spec, PICTURE_FORMAT, &bindings)
}

/// What is planted comes first.
fn draws_of(sources: &RenderSources, props: &[Prop]) -> Vec<PropDraw> {
    let (gpu, mut textures) = (sources.gpu, HashMap::<*const Picture, wgpu::TextureView>::new());
    let draw_of = |Prop { picture, placement, stance, finish }: &Prop| {
        let upload = || gpu.picture("prop", picture.levels_within(gpu.longest_texture_side()));
        let texture = textures.entry(Arc::as_ptr(picture)).or_insert_with(upload);
        let takes_on_light = matches!(finish, Finish::Matt | Finish::Tinted(_));
        let switches = [*stance == Stance::Planted, *stance != Stance::Mask, *finish != Finish::Glow, takes_on_light];
        let placed = PropInstance {
            sides: [placement.x_axis, placement.y_axis],
            origin: placement.translation,
            switches: switches.map(f32::from),
            tint: if let Finish::Tinted(color) = finish { color.rgb().extend(1.0).into() } else { [0.0; 4] },
        };
        let (low, high) = box_around(*placement);
        PropDraw {
            draw: laid_on_painting(sources, &PROP, ("picture", TextureView(texture))),
            placed: gpu.buffer_of("prop", &[placed], wgpu::BufferUsages::VERTEX),
            reach: low.x..high.x,
        }
    };
    let (planted, in_front): (Vec<_>, Vec<_>) = props.iter().partition(|prop| prop.stance == Stance::Planted);
    planted.into_iter().chain(in_front).map(draw_of).collect()
}
