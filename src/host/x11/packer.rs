//! Reads back only the tiles of a see-through frame that hold snow. A whole frame is too much for a card's bus.

use wgpu::{BindingResource, BufferUsages, CommandEncoder};

use super::tiles::{PackedTile, TILE};
use crate::gpu::shader::{Shader, wgsl_constants};
use crate::gpu::{Compute, Gpu, compute_pass, view_of};

pub const PACK_TILES: Shader = Shader::new("draw/pack_tiles", constants);
/// The list starts with its length.
const HEADING_BYTES: u64 = size_of::<u32>() as u64;
/// So many tiles more than the last frame had are read, and a quarter more again.
const SPARE_TILES: u64 = 64;

fn constants() -> String {
    wgsl_constants! {
        TILE_WIDTH: u32 = TILE[0];
        TILE_HEIGHT: u32 = TILE[1];
    }
}

pub struct Packer {
    gpu: Gpu,
    pack: Compute,
    /// Across and down.
    tiles: [u32; 2],
    list: wgpu::Buffer,
    staging: wgpu::Buffer,
    /// The copy's length is fixed before the count is known, so it is guessed from the last frame.
    bytes_copied: u64,
}

impl Packer {
    /// `stride` is the pixels from one row to the next where the tiles go. None if no buffer could hold them all.
    pub fn new(gpu: &Gpu, frame: &wgpu::Texture, stride: u32) -> Option<Self> {
        let tiles = [stride / TILE[0] as u32, frame.height().div_ceil(TILE[1] as u32)];
        let bytes = bytes_for(u64::from(tiles[0] * tiles[1]));
        (bytes <= gpu.device.limits().max_storage_buffer_binding_size).then(|| {
            let list = gpu.buffer(
                "packed tiles",
                bytes,
                BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            );
            let pack = gpu.compute(
                &PACK_TILES,
                &[("frame", BindingResource::TextureView(&view_of(frame))), ("list", list.as_entire_binding())],
            );
            Self { gpu: gpu.clone(), pack, tiles, list, staging: gpu.staging(bytes), bytes_copied: HEADING_BYTES }
        })
    }

    pub fn pack(&self, encoder: &mut CommandEncoder) {
        encoder.clear_buffer(&self.list, 0, Some(HEADING_BYTES));
        self.pack.dispatch(&mut compute_pass(encoder, "pack tiles"), self.tiles[0], self.tiles[1]);
        encoder.copy_buffer_to_buffer(&self.list, 0, &self.staging, 0, self.bytes_copied);
    }

    /// Once `pack` has been submitted.
    pub fn read<T>(&mut self, mut take: impl FnMut(&[PackedTile]) -> T) -> anyhow::Result<T> {
        let mut count = 0;
        let mut take_within = |bytes: &[u8]| {
            let (heading, tiles) = bytes.split_at(HEADING_BYTES as usize);
            count = bytemuck::pod_read_unaligned::<u32>(heading) as usize;
            bytemuck::cast_slice(tiles).get(..count).map(&mut take)
        };
        let mut taken =
            self.gpu.read_staged(&self.staging, |bytes| take_within(&bytes[..self.bytes_copied as usize]))?;
        if taken.is_none() {
            let copy_all =
                |encoder: &mut CommandEncoder| encoder.copy_buffer_to_buffer(&self.list, 0, &self.staging, 0, None);
            taken = self.gpu.read_through(&self.staging, copy_all, take_within)?;
        }
        self.bytes_copied = bytes_for(count as u64 * 5 / 4 + SPARE_TILES).min(self.list.size());
        taken.ok_or_else(|| anyhow::anyhow!("the frame came back incomplete"))
    }
}

fn bytes_for(tiles: u64) -> u64 {
    HEADING_BYTES + tiles * size_of::<PackedTile>() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Viewport;
    use crate::host::x11::tiles::Tiles;

    #[test]
    fn a_sparse_frame_comes_back_whole_in_a_fraction_of_its_bytes() {
        let (gpu, size) = (crate::testing::gpu(), Viewport::new(1280, 710));
        let texture = gpu.canvas("frame", size, wgpu::TextureFormat::Bgra8Unorm);
        let mut packer = Packer::new(gpu, &texture, size.width).unwrap();
        let (mut shown, mut tiles) = (vec![0; 1280 * 710 * 4], Tiles::default());
        // The third frame has far more than was guessed.
        for (dots, spacing) in [(20, 180_001), (30, 120_001), (900, 4_039), (20, 181_776)] {
            let mut frame = vec![0; shown.len()];
            (0..dots).for_each(|dot| frame[shown.len() - 1 - dot * spacing] = 1 + dot as u8 % 250);
            gpu.write_rows(&texture, 0, 0..size.height, &frame);
            gpu.submit("pack", |encoder| packer.pack(encoder));
            packer.read(|packed| tiles.update_from_list(packed, 1280, &mut shown)).unwrap();
            assert!(shown == frame, "{dots} dots");
        }
        assert!(packer.bytes_copied < shown.len() as u64 / 15);
    }
}
