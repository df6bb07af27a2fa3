//! Ridges, the props that stand on them and the snow that lies on both.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;

use super::Parts;
use super::shaders::{COVER, LOOK, PICTURE, PLANE, PROP, RIDGE, SAMPLER};
use crate::gpu::{Draw, PICTURE_FORMAT, Uniform};
use crate::import::Picture;
use crate::scene::depth;
use crate::scene::scenery::{Prop, Stance, box_around};
use crate::scene::terrain::{Ridge, STEP};
use crate::sim::Simulation;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    position: Vec2,
    crest: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Placed {
    sides: [Vec2; 2],
    origin: Vec2,
    rank: u32,
    shown: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PlaneLook {
    pub rank: u32,
    pub seed: u32,
    pub scale: f32,
    pub haze: f32,
    pub valley: f32,
}

pub struct Land {
    /// The ridges hide the sky below this height.
    pub lowest_sky: f32,
    width: f32,
    /// Nearest first, like the simulation's layers.
    planes: Vec<PlaneDraw>,
}

struct PlaneDraw {
    ridge: Option<(Draw, wgpu::Buffer)>,
    props: Vec<PropDraw>,
    cover: Option<Draw>,
}

struct PropDraw {
    draw: Draw,
    placed: wgpu::Buffer,
    is_planted: bool,
    reach: Range<f32>,
}

impl Land {
    pub fn new(parts: &Parts) -> Self {
        let Parts { gpu, setup, scene, simulation, look, .. } = *parts;
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
        let mut textures: HashMap<*const Picture, wgpu::TextureView> = HashMap::new();
        let mut prop_draw = |prop: &Prop, rank: u32| {
            let upload = || gpu.picture("prop", prop.picture.levels_within(gpu.longest_texture_side()));
            let picture = textures.entry(Arc::as_ptr(&prop.picture)).or_insert_with(upload);
            let (sides, origin) = ([prop.placement.x_axis, prop.placement.y_axis], prop.placement.translation);
            let placed = Placed { sides, origin, rank, shown: (prop.stance != Stance::Mask).into() };
            let (low, high) = box_around(prop.placement);
            PropDraw {
                draw: gpu.draw(
                    &PROP,
                    PICTURE_FORMAT,
                    &[(LOOK, look.binding()), (PICTURE, TextureView(picture)), (SAMPLER, Sampler(&sampler))],
                ),
                placed: gpu.buffer_of("prop", &[placed], BufferUsages::VERTEX),
                is_planted: prop.stance == Stance::Planted,
                reach: low.x..high.x,
            }
        };
        let planes = scene.planes.iter().zip(&simulation.layers).enumerate().map(|(index, (plane, layer))| {
            let nearer = index.checked_sub(1).and_then(|nearer| scene.planes[nearer].ridge.as_ref());
            let settings = PlaneLook {
                rank: index as u32 + 1,
                seed: scene.seed.stream("relief", index).bits() as u32,
                scale: depth::scale_at(&setup.config, index),
                haze: depth::haze_at(&setup.config, index),
                valley: nearer.map_or(0.0, |ridge| ridge.middle),
            };
            let uniform = Uniform::new(gpu, "plane", &settings);
            let bindings = [(LOOK, look.binding()), (PLANE, uniform.binding())];
            let ridge_draw = |ridge: &Ridge| {
                let mesh = gpu.buffer_of("ridge", &corners(ridge, nearer, scene.width), BufferUsages::VERTEX);
                (gpu.draw_with(&RIDGE, &[("IS_MOUNTAINS", ridge.is_mountains.into())], PICTURE_FORMAT, &bindings), mesh)
            };
            PlaneDraw {
                ridge: plane.ridge.as_ref().map(ridge_draw),
                props: plane.props.iter().map(|prop| prop_draw(prop, settings.rank)).collect(),
                cover: layer.cover.is_growing().then(|| gpu.draw(&COVER, PICTURE_FORMAT, &bindings)),
            }
        });
        let ridges = scene.planes.iter().filter_map(|plane| plane.ridge.as_ref());
        let lowest_sky = ridges.map(|ridge| ridge.heights_between(0.0, scene.width).x).fold(0.0, f32::max);
        Self { lowest_sky, width: scene.width, planes: planes.collect() }
    }

    /// The heights between which the cover can change the picture, across these shares of the screen's width.
    pub fn cover_heights(&self, simulation: &Simulation, shares: Range<f32>) -> Range<f32> {
        let grounds = simulation.layers.iter().filter(|layer| layer.cover.is_growing()).map(|layer| &layer.ground);
        let ledges = grounds.flat_map(|ground| {
            let ledges = ground.ledges_between(shares.start * self.width - 0.01, shares.end * self.width + 0.01);
            ground.ledges[ledges].iter().filter(|ledge| ledge.capacity > 0.0)
        });
        // Snow also blends a little way down into what it lies on.
        ledges.fold(1.0..0.0, |range, ledge| {
            range.start.min(ledge.top - ledge.capacity)..range.end.max(ledge.top + ledge.capacity)
        })
    }

    /// Draws, back to front, at least what lies across these shares of the screen's width.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, simulation: &Simulation, shares: Range<f32>) {
        let (left, right) = (shares.start * self.width, shares.end * self.width);
        for (plane, layer) in self.planes.iter().zip(&simulation.layers).rev() {
            let draw_props = |pass: &mut wgpu::RenderPass, planted: bool| {
                let is_near = |prop: &PropDraw| prop.reach.start < right + 0.02 && prop.reach.end > left - 0.02;
                for prop in plane.props.iter().filter(|prop| prop.is_planted == planted && is_near(prop)) {
                    prop.draw.set(pass);
                    pass.set_vertex_buffer(0, prop.placed.slice(..));
                    pass.draw(0..4, 0..1);
                }
            };
            draw_props(pass, true);
            if let Some((draw, mesh)) = &plane.ridge {
                let count = (mesh.size() / size_of::<Corner>() as u64) as u32;
                let corner_at = |x: f32, beyond: u32| (6 * ((f64::from(x) / STEP) as u32 + beyond)).min(count);
                draw.set(pass);
                pass.set_vertex_buffer(0, mesh.slice(..));
                pass.draw(corner_at(left, 0)..corner_at(right, 1), 0..1);
            }
            draw_props(pass, false);
            if let Some(draw) = &plane.cover {
                let ledges = layer.ground.ledges_between(left, right);
                draw.set(pass);
                pass.set_vertex_buffer(0, layer.buffers.ledges.slice(..));
                pass.set_vertex_buffer(1, layer.buffers.cover.slice(..));
                pass.draw(0..4, ledges.start as u32..ledges.end as u32);
            }
        }
    }
}

/// The triangles that `snowhill terrain` prints, with what the shading needs to know of the curve above each corner.
fn corners(ridge: &Ridge, nearer: Option<&Ridge>, width: f32) -> Vec<Corner> {
    const OVERLAP: f32 = 0.012;
    let corner = |corner: DVec2| {
        let Vec2 { x, y } = corner.as_vec2();
        let crest = if y > 0.0 { y } else { ridge.height_at(x) };
        // What a nearer ridge hides need not be shaded.
        let hidden = nearer.map_or(0.0, |nearer| (nearer.height_at(x) - OVERLAP).min(crest - OVERLAP));
        Corner {
            position: Vec2::new(x, y.max(hidden)),
            crest: Vec3::new(crest, ridge.slope_at(x), ridge.broad_slope_at(x)),
        }
    };
    ridge.triangles(width.into()).into_iter().flatten().map(corner).collect()
}
