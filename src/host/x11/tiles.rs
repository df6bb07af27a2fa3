//! Finds the few parts of a see-through frame that hold anything, so that the server and the compositor skip the rest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// In pixels.
pub const TILE: [usize; 2] = [32, 16];
const PIXEL_BYTES: usize = 4;
const TILE_ROW_BYTES: usize = TILE[0] * PIXEL_BYTES;

/// Some columns of some rows.
pub type PixelBox = [Range<usize>; 2];

/// As `shaders/draw/pack_tiles.wgsl` lists them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PackedTile {
    number: u32,
    rows: [[u8; TILE_ROW_BYTES]; TILE[1]],
}

/// Which tiles of the last frame held anything, row by row.
#[derive(Default)]
pub struct Tiles(Vec<bool>);

impl Tiles {
    /// Brings `shown` up to `frame`, and gives all that is not clear in either. Rows are `stride` pixels, in whole tiles.
    pub fn update(&mut self, frame: &[u8], stride: usize, shown: &mut [u8]) -> Vec<PixelBox> {
        let (across, frame) = (stride / TILE[0], frame.as_chunks::<TILE_ROW_BYTES>().0);
        let mut now = vec![false; frame.len().div_ceil(across * TILE[1]) * across];
        for (y, row) in frame.chunks(across).enumerate() {
            let tiles = row.iter().zip(&mut now[y / TILE[1] * across..]);
            tiles.for_each(|(bytes, holds)| *holds |= bytes.iter().fold(0, |any, byte| any | byte) != 0);
        }
        self.replace(now, across, shown, |tile, row| frame[(tile / across * TILE[1] + row) * across + tile % across])
    }

    /// The same for a frame that is clear but for these tiles.
    pub fn update_from_list(&mut self, list: &[PackedTile], stride: usize, shown: &mut [u8]) -> Vec<PixelBox> {
        let across = stride / TILE[0];
        let mut by_number = vec![None; shown.len().div_ceil(across * TILE_ROW_BYTES * TILE[1]) * across];
        for tile in list {
            by_number.get_mut(tile.number as usize).into_iter().for_each(|place| *place = Some(tile));
        }
        let now = by_number.iter().map(Option::is_some).collect();
        self.replace(now, across, shown, |tile, row| by_number[tile].map_or([0; _], |tile| tile.rows[row]))
    }

    /// Writes each tile that holds anything now or did before, by asking for its rows.
    fn replace(
        &mut self,
        now: Vec<bool>,
        across: usize,
        shown: &mut [u8],
        row_of: impl Fn(usize, usize) -> [u8; TILE_ROW_BYTES],
    ) -> Vec<PixelBox> {
        self.0.resize(now.len(), false);
        let is_due: Vec<bool> = now.iter().zip(&self.0).map(|(now, before)| now | before).collect();
        self.0 = now;
        let bands = shown.as_chunks_mut().0.chunks_mut(across * TILE[1]).zip(is_due.chunks(across));
        let mut patches = Vec::new();
        for (number, (band, is_due)) in bands.enumerate() {
            let mut end = 0;
            for run in is_due.chunk_by(PartialEq::eq) {
                let columns = end..end + run.len();
                end = columns.end;
                if run[0] {
                    for (y, row) in band.chunks_mut(across).enumerate() {
                        columns.clone().for_each(|column| row[column] = row_of(number * across + column, y));
                    }
                    let top = number * TILE[1];
                    patches.push([columns.start * TILE[0]..columns.end * TILE[0], top..top + band.len() / across]);
                }
            }
        }
        patches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_is_sent_and_once_more_when_it_has_gone() {
        let (mut frame, mut shown, mut tiles) = (vec![0; 128 * 20 * 4], vec![0; 128 * 20 * 4], Tiles::default());
        for level in [9, 0] {
            frame[(17 * 128 + 70) * 4] = level;
            assert_eq!(tiles.update(&frame, 128, &mut shown), [[64..96, 16..20]]);
            assert_eq!(shown, frame);
        }
        assert!(tiles.update(&frame, 128, &mut shown).is_empty());
    }
}
