//! Finds the few parts of a see-through frame that hold anything, so that the server and the compositor skip the rest.

use std::ops::Range;

/// In pixels.
const TILE: [usize; 2] = [32, 16];
const PIXEL_BYTES: usize = 4;

/// Some columns of some rows.
pub type PixelBox = [Range<usize>; 2];

/// Which tiles of the last frame held anything, row by row.
#[derive(Default)]
pub struct Tiles(Vec<Vec<bool>>);

impl Tiles {
    /// Brings `shown` up to `frame`, and gives all that is not clear in either. Rows are `stride` pixels, in whole tiles.
    pub fn update(&mut self, frame: &[u8], stride: usize, shown: &mut [u8]) -> Vec<PixelBox> {
        let (row_bytes, tile_bytes) = (stride * PIXEL_BYTES, TILE[0] * PIXEL_BYTES);
        self.0.resize(frame.len().div_ceil(row_bytes * TILE[1]), vec![false; stride / TILE[0]]);
        let bands = frame.chunks(row_bytes * TILE[1]).zip(shown.chunks_mut(row_bytes * TILE[1]));
        let mut patches = Vec::new();
        for (number, ((band, shown), before)) in bands.zip(&mut self.0).enumerate() {
            let mut now = vec![false; before.len()];
            for row in band.chunks(row_bytes) {
                let tiles = row.as_chunks::<{ TILE[0] * PIXEL_BYTES }>().0.iter().zip(&mut now);
                tiles.for_each(|(bytes, holds)| *holds |= bytes.iter().fold(0, |any, byte| any | byte) != 0);
            }
            let is_due: Vec<bool> = now.iter().zip(&*before).map(|(now, before)| now | before).collect();
            let mut end = 0;
            for run in is_due.chunk_by(PartialEq::eq) {
                let tiles = end..end + run.len();
                end = tiles.end;
                if run[0] {
                    let bytes = tiles.start * tile_bytes..tiles.end * tile_bytes;
                    for (from, to) in band.chunks(row_bytes).zip(shown.chunks_mut(row_bytes)) {
                        to[bytes.clone()].copy_from_slice(&from[bytes.clone()]);
                    }
                    let top = number * TILE[1];
                    patches.push([tiles.start * TILE[0]..tiles.end * TILE[0], top..top + band.len() / row_bytes]);
                }
            }
            *before = now;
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
