//! The finest snow of a vast pool, splatted by a compute shader instead of drawn.

use super::RenderSources;
use super::shaders::{DUST, FLAKES, LAY_DUST, LAYER, NEARNESS, SPLAT, STYLE, VIEW};
use super::style::FlakeStyle;
use super::style::dust_cell_size;
use crate::gpu::compute_pass;
use crate::gpu::{Compute, Draw, Gpu, Uniform};
use crate::sim::{FLAKE_GROUP, Layer, Simulation};

/// Splatting costs a pass over the whole screen. It pays from this many motes on a software renderer...
const FEWEST_IN_SOFTWARE: u32 = 40_000;
/// ...and from this many on a graphics card, which has hardware for triangles.
const FEWEST_IN_HARDWARE: u32 = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DustPath {
    /// By the count and the kind of adapter.
    Fastest,
    /// Every flake is a sprite, which is what the benchmark compares with.
    Sprites,
}

impl DustPath {
    pub(super) fn splats(self, gpu: &Gpu, simulation: &Simulation) -> bool {
        let motes: u32 = simulation.layers.iter().map(|layer| layer.band.count - layer.band.full_flakes).sum();
        let is_possible =
            gpu.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::FRAGMENT_STORAGE);
        self == Self::Fastest
            && is_possible
            && motes >= if gpu.is_software() { FEWEST_IN_SOFTWARE } else { FEWEST_IN_HARDWARE }
    }
}

pub struct Dust {
    light: wgpu::Buffer,
    splats: Vec<Compute>,
    lay: Draw,
}

impl Dust {
    pub(super) fn new(sources: &RenderSources, style: &Uniform<FlakeStyle>, nearness: &wgpu::TextureView) -> Self {
        let RenderSources { gpu, screen, simulation, easel, .. } = *sources;
        let cells =
            [screen.size.width, screen.size.height].map(|side| u64::from(side.div_ceil(dust_cell_size(screen.size))));
        let light = gpu.buffer("dust", cells[0] * cells[1] * size_of::<u32>() as u64, wgpu::BufferUsages::STORAGE);
        let common =
            [(VIEW, easel.uniforms.view.binding()), (STYLE, style.binding()), (DUST, light.as_entire_binding())];
        let splat = |layer: &Layer| {
            let bindings = [
                (LAYER, layer.buffers.settings.binding()),
                (FLAKES, layer.flakes.buffer.as_entire_binding()),
                (NEARNESS, wgpu::BindingResource::TextureView(nearness)),
            ];
            gpu.compute(&SPLAT, &[&common[..], &bindings].concat())
        };
        let lay = gpu.draw(&LAY_DUST, screen.format, &common);
        Self { splats: simulation.layers.iter().map(splat).collect(), light, lay }
    }

    pub fn splat(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) {
        if !has_dust(simulation) {
            return;
        }
        encoder.clear_buffer(&self.light, 0, None);
        let mut pass = compute_pass(encoder, "splat");
        for (splat, layer) in self.splats.iter().zip(&simulation.layers) {
            splat.dispatch(&mut pass, layer.running().saturating_sub(layer.band.full_flakes).div_ceil(FLAKE_GROUP), 1);
        }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, simulation: &Simulation) {
        if has_dust(simulation) {
            self.lay.cover_target(pass);
        }
    }
}

/// Thinning takes the dust first, and its pass over the whole screen has to go with it.
fn has_dust(simulation: &Simulation) -> bool {
    simulation.layers.iter().any(|layer| layer.running() > layer.band.full_flakes)
}
