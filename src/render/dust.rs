//! The finest snow of a vast pool, splatted by a compute shader instead of drawn.

use super::RenderSources;
use super::flakes::is_shapeless;
use super::shaders::{LAY_DUST, SPLAT, SPLAT_IN_BATCHES, SPLAT_SPECKS};
use super::style::{FlakeStyle, dust_cell_size};
use crate::gpu::{Compute, Draw, Gpu, Uniform, compute_pass, view_of};
use crate::sim::{FLAKE_BATCH, FLAKE_GROUP, Layer, Simulation};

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
        self == Self::Fastest && motes >= gpu.quirks().fewest_splatted_motes
    }
}

pub struct Dust {
    light: wgpu::Buffer,
    /// A copy of that. A software renderer reads a texture eight pixels at a time, and a buffer one by one.
    picture: wgpu::Texture,
    /// Where copying them is quicker than clearing.
    zeros: Option<wgpu::Buffer>,
    motes_a_thread: u32,
    layers: Vec<LayerSplats>,
    lay: Draw,
}

struct LayerSplats {
    motes: Compute,
    /// For the full flakes of a far layer, where a software renderer's triangles would cost more.
    specks: Option<Compute>,
}

impl Dust {
    pub(super) fn new(sources: &RenderSources, style: &Uniform<FlakeStyle>, nearness: &wgpu::TextureView) -> Self {
        let RenderSources { gpu, screen, loaded, simulation, painter, .. } = *sources;
        let cell_size = dust_cell_size(screen.size);
        let cells = [screen.size.width, screen.size.height].map(|side| side.div_ceil(cell_size));
        let bytes = u64::from(Gpu::row_bytes(cells[0])) * u64::from(cells[1]);
        let light = gpu.buffer("dust", bytes, wgpu::BufferUsages::STORAGE);
        let zeros = gpu.quirks().clears_by_copying.then(|| gpu.buffer("no dust", bytes, wgpu::BufferUsages::empty()));
        let picture = gpu.texture("dust", cells, 1, wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::COPY_DST);
        let picture_view = view_of(&picture);
        let common = [
            ("view", painter.uniforms.view.binding()),
            ("style", style.binding()),
            ("dust", light.as_entire_binding()),
            ("dust_picture", wgpu::BindingResource::TextureView(&picture_view)),
        ];
        let (shader, motes_a_thread) =
            if gpu.quirks().batches_flakes { (&SPLAT_IN_BATCHES, FLAKE_BATCH) } else { (&SPLAT, 1) };
        let splats = |layer: &Layer| {
            let bindings = [
                ("layer", layer.buffers.settings.binding()),
                ("layer_settings", layer.buffers.settings.binding()),
                ("flakes", layer.flakes.buffer.as_entire_binding()),
                ("nearness", wgpu::BindingResource::TextureView(nearness)),
            ];
            let bindings = [&common[..], &bindings].concat();
            let takes_specks = gpu.quirks().splats_specks && cell_size == 1 && is_shapeless(&loaded.config, layer);
            let specks = takes_specks.then(|| gpu.compute(&SPLAT_SPECKS, &bindings));
            LayerSplats { motes: gpu.compute(shader, &bindings), specks }
        };
        let lay = gpu.draw(&LAY_DUST, screen.format, &common);
        Self { layers: simulation.layers.iter().map(splats).collect(), light, picture, zeros, lay, motes_a_thread }
    }

    /// Whether the shapeless layers are wholly in the dust, and so are not to be drawn.
    pub(super) fn holds_specks(&self, simulation: &Simulation) -> bool {
        has_dust(simulation) && self.layers.iter().any(|splats| splats.specks.is_some())
    }

    pub fn splat(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) {
        if !has_dust(simulation) {
            return;
        }
        match &self.zeros {
            Some(zeros) => encoder.copy_buffer_to_buffer(zeros, 0, &self.light, 0, None),
            None => encoder.clear_buffer(&self.light, 0, None),
        }
        let mut pass = compute_pass(encoder, "splat");
        for (splats, layer) in self.layers.iter().zip(&simulation.layers) {
            let motes = layer.running().saturating_sub(layer.band.full_flakes);
            splats.motes.dispatch(&mut pass, motes.div_ceil(FLAKE_GROUP * self.motes_a_thread), 1);
            if let Some(specks) = &splats.specks {
                specks.dispatch(&mut pass, layer.band.full_flakes.div_ceil(FLAKE_GROUP), 1);
            }
        }
        drop(pass);
        let bytes_per_row = Some(Gpu::row_bytes(self.picture.width()));
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let light = wgpu::TexelCopyBufferInfo { buffer: &self.light, layout };
        encoder.copy_buffer_to_texture(light, self.picture.as_image_copy(), self.picture.size());
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, simulation: &Simulation) {
        if has_dust(simulation) {
            self.lay.fill_target(pass);
        }
    }
}

/// Thinning takes the dust first, and its pass over the whole screen has to go with it.
fn has_dust(simulation: &Simulation) -> bool {
    simulation.layers.iter().any(|layer| layer.running() > layer.band.full_flakes)
}
