//! Flakes as sprites, instanced straight from the simulation's buffers.

use wgpu::BindingResource::{Sampler, TextureView};

use super::shaders::{CRYSTALS, SPECKS};
use super::style::FlakeStyle;
use super::view::View;
use super::{RenderSources, Sprites};
use crate::config::Config;
use crate::gpu::{Draw, Gpu, Uniform};
use crate::sim::{Layer, Simulation};

/// A layer whose flakes are all smaller than this shows no shape, and is drawn as specks, which cost less.
const SMALLEST_SHAPE: f32 = 0.008;

/// The two boxes of a pair of flakes.
const CORNERS: [u16; 12] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7];

pub struct Flakes {
    layers: Vec<LayerDraws>,
    corners: wgpu::Buffer,
}

struct LayerDraws {
    full_flakes: Draw,
    is_shapeless: bool,
    /// Absent if there is none, or it is splatted.
    dust: Option<Draw>,
}

/// What flakes are drawn from, but for a simulation.
#[derive(Clone, Copy)]
pub struct FlakeSources<'a> {
    pub gpu: &'a Gpu,
    pub format: wgpu::TextureFormat,
    pub config: &'a Config,
    /// Without them every flake is a soft dot.
    pub sprites: Option<&'a Sprites>,
    pub view: &'a Uniform<View>,
    pub style: &'a Uniform<FlakeStyle>,
    pub nearness: &'a wgpu::TextureView,
    pub has_land: bool,
}

impl<'a> FlakeSources<'a> {
    pub fn of(sources: &RenderSources<'a>, style: &'a Uniform<FlakeStyle>, nearness: &'a wgpu::TextureView) -> Self {
        let RenderSources { gpu, screen, loaded, scene, sprites, painter, .. } = *sources;
        let (view, has_land) = (&painter.uniforms.view, scene.layout.is_some());
        Self {
            gpu,
            format: screen.format,
            config: &loaded.config,
            sprites: Some(sprites),
            view,
            style,
            nearness,
            has_land,
        }
    }
}

impl Flakes {
    pub(super) fn new(sources: FlakeSources, simulation: &Simulation, draws_dust: bool) -> Self {
        let FlakeSources { gpu, format, config, sprites, view, style, nearness, has_land } = sources;
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Nearest);
        let draws = |layer: &Layer| {
            let common = [
                ("layer", layer.buffers.settings.binding()),
                ("view", view.binding()),
                ("style", style.binding()),
                ("nearness", TextureView(nearness)),
            ];
            let specks = || gpu.draw(&SPECKS, format, &common);
            let crystals = |sprites: &Sprites, can_be_hidden: bool| {
                let bindings =
                    [&common[..], &[("pictures", TextureView(&sprites.view)), ("smooth_sampler", Sampler(&sampler))]]
                        .concat();
                let constants = [("CAN_BE_HIDDEN", can_be_hidden.into()), ("IS_PACKED", sprites.is_packed.into())];
                gpu.draw_with(&CRYSTALS, &constants, format, &bindings)
            };
            let is_shapeless = is_shapeless(config, layer);
            let full_flakes = match (sprites, layer.band.plane) {
                (Some(sprites), None) => crystals(sprites, false),
                (Some(sprites), Some(0)) => crystals(sprites, has_land),
                (Some(sprites), Some(_)) if !is_shapeless => crystals(sprites, true),
                _ => specks(),
            };
            let dust = (draws_dust && layer.band.count > layer.band.full_flakes).then(specks);
            LayerDraws { full_flakes, is_shapeless, dust }
        };
        Self {
            layers: simulation.layers.iter().map(draws).collect(),
            corners: gpu.buffer_of("corners", &CORNERS, wgpu::BufferUsages::INDEX),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, simulation: &Simulation) {
        self.draw_layers(pass, simulation.layers.iter().zip(&self.layers));
    }

    /// For when the other layers are in the dust.
    pub(super) fn draw_shapely(&self, pass: &mut wgpu::RenderPass, simulation: &Simulation) {
        self.draw_layers(pass, simulation.layers.iter().zip(&self.layers).filter(|(_, draws)| !draws.is_shapeless));
    }

    /// Far to near.
    fn draw_layers<'a>(&self, pass: &mut wgpu::RenderPass, layers: impl Iterator<Item = (&'a Layer, &'a LayerDraws)>) {
        let corners = 0..CORNERS.len() as u32;
        pass.set_index_buffer(self.corners.slice(..), wgpu::IndexFormat::Uint16);
        let (foreground, landing): (Vec<_>, Vec<_>) = layers.partition(|(layer, _)| layer.band.plane.is_none());
        for (layer, draws) in landing.into_iter().rev().chain(foreground).filter(|(layer, _)| layer.running() > 0) {
            let pairs = layer.running().div_ceil(2);
            let full_pairs = layer.band.full_flakes.div_ceil(2).min(pairs);
            pass.set_vertex_buffer(0, layer.flakes.buffer.slice(..));
            if let Some(dust) = &draws.dust {
                dust.set(pass);
                pass.draw_indexed(corners.clone(), 0, full_pairs..pairs);
            }
            draws.full_flakes.set(pass);
            pass.draw_indexed(corners.clone(), 0, 0..full_pairs);
        }
    }
}

/// Whether a layer is so far away that its flakes are only specks.
pub(super) fn is_shapeless(config: &Config, layer: &Layer) -> bool {
    let largest = config.snow.size.ends().y * layer.band.scales.y.powi(2);
    layer.band.plane.is_some_and(|plane| plane > 0) && largest < SMALLEST_SHAPE
}
