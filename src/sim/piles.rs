//! The snow on the sills of a desktop's windows.

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages;

use super::layer::Layer;
use super::shaders::{CATCH, FINEST_CELL, FLAKE_GROUP, HEAP, PILE_GROUP, SETTLE_TICKS, SILL_CELLS};
use crate::clock::TICKS_PER_SECOND;
use crate::config::Config;
use crate::gpu::compute_pass;
use crate::gpu::{Compute, Gpu};
use crate::scene::ground::CELL;
use crate::scene::sills::{MOST_SILLS, Sill, Sills, WindowFrame};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
const ROW_BYTES: u64 = SILL_CELLS as u64 * size_of::<[f32; 4]>() as u64;
const TICKS_PER_MINUTE: f32 = 60.0 * TICKS_PER_SECOND as f32;

/// The start of `Desk` in `shaders/sills/desk.wgsl`, which describes each field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Heading {
    end: u32,
    deepest: f32,
    deposit: f32,
    thaw: f32,
}

/// It outlives the flakes that fall on it, so that a change of settings keeps the snow.
pub struct Piles {
    pub sills: Sills,
    /// The piles as they last settled, with a row for each sill.
    pub texture: wgpu::Texture,
    desk: wgpu::Buffer,
    piles: wgpu::Buffer,
    settled: wgpu::Buffer,
    heading: Heading,
    heap: Compute,
    catch: Compute,
}

impl Piles {
    /// Under the flakes of `layer`. The sills and their snow are taken over from `before`, if there is one.
    pub fn new(gpu: &Gpu, config: &Config, layer: &Layer, before: Option<Self>) -> Self {
        let rows = |label| gpu.buffer(label, MOST_SILLS as u64 * ROW_BYTES, BufferUsages::STORAGE);
        let (sills, texture, piles) = match before {
            Some(Self { sills, texture, piles, .. }) => (sills, texture, piles),
            None => {
                let size = [SILL_CELLS, MOST_SILLS as u32];
                (Sills::default(), gpu.texture("piles", size, 1, FORMAT, wgpu::TextureUsages::COPY_DST), rows("piles"))
            }
        };
        let desk_bytes = size_of::<Heading>() + size_of_val(&sills.all);
        let desk = gpu.buffer("desk", desk_bytes as u64, BufferUsages::STORAGE | BufferUsages::VERTEX);
        gpu.queue.write_buffer(&desk, offset_of_sill(0), bytemuck::cast_slice(&sills.all));
        let settled = rows("settled piles");
        let bindings = [
            ("layer", layer.buffers.settings.binding()),
            ("flakes", layer.flakes.buffer.as_entire_binding()),
            ("desk", desk.as_entire_binding()),
            ("piles", piles.as_entire_binding()),
            ("settled", settled.as_entire_binding()),
        ];
        let (heap, catch) = (gpu.compute(&HEAP, &bindings), gpu.compute(&CATCH, &bindings));
        let area_per_tick = config.overlay.growth / TICKS_PER_MINUTE * layer.ground.column_count() as f32 * CELL;
        let heading = Heading {
            end: 0,
            deepest: config.overlay.max_depth,
            deposit: area_per_tick / layer.launches_per_tick().max(f32::MIN_POSITIVE),
            thaw: config.cover.thaw * SETTLE_TICKS as f32 / TICKS_PER_MINUTE,
        };
        Self { sills, texture, desk, piles, settled, heading, heap, catch }
    }

    /// The sills, as a vertex buffer.
    pub fn instances(&self) -> wgpu::BufferSlice<'_> {
        self.desk.slice(offset_of_sill(0)..)
    }

    /// Follows a tick of the flakes of `layer`. `windows` run from back to front.
    pub fn step(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        layer: &Layer,
        windows: &[WindowFrame],
        tick: u64,
    ) {
        let before = self.sills.all;
        let fresh = self.sills.follow(windows, tick);
        let changed: Vec<_> = (0..MOST_SILLS).filter(|&slot| self.sills.all[slot] != before[slot]).collect();
        for &slot in &changed {
            gpu.write_in(encoder, &self.desk, offset_of_sill(slot), bytemuck::bytes_of(&self.sills.all[slot]));
        }
        let end = self.sills.end() as u32;
        if std::mem::replace(&mut self.heading.end, end) != end {
            gpu.write_in(encoder, &self.desk, 0, bytemuck::bytes_of(&self.heading));
        }
        for &slot in &fresh {
            for buffer in [&self.piles, &self.settled] {
                encoder.clear_buffer(buffer, slot as u64 * ROW_BYTES, Some(ROW_BYTES));
            }
        }
        if end > 0 && (tick.is_multiple_of(SETTLE_TICKS) || !changed.is_empty()) {
            self.settle(encoder);
        }
        self.catch.dispatch(&mut compute_pass(encoder, "catch"), layer.running().div_ceil(FLAKE_GROUP), 1);
    }

    /// The cells that a sill spans.
    pub fn cells_of(sill: &Sill) -> u32 {
        ((sill.size.x / FINEST_CELL).ceil() as u32).min(SILL_CELLS)
    }

    fn settle(&self, encoder: &mut wgpu::CommandEncoder) {
        let (rows, cells) = (self.heading.end, self.sills.all.iter().map(Self::cells_of).max().unwrap_or_default());
        self.heap.dispatch(&mut compute_pass(encoder, "heap"), cells.div_ceil(PILE_GROUP), rows);
        encoder.copy_buffer_to_buffer(&self.settled, 0, &self.piles, 0, u64::from(rows) * ROW_BYTES);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(ROW_BYTES as u32), ..Default::default() };
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &self.settled, layout },
            self.texture.as_image_copy(),
            wgpu::Extent3d { height: rows, ..self.texture.size() },
        );
    }
}

fn offset_of_sill(slot: usize) -> u64 {
    (size_of::<Heading>() + slot * size_of::<Sill>()) as u64
}
