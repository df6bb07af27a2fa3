//! Packs frames as the pixels of an X screen, which may be 16 or 30 bits deep as well as 24.

use anyhow::Context;
use x11rb::protocol::xproto::{ImageOrder, Setup, VisualClass, Visualid};

/// An ordered dither, in quarters of a level.
const DITHER: [[usize; 2]; 2] = [[0, 2], [3, 1]];
/// Of blue, green and red in a frame.
const FRAME_MASKS: [u32; 3] = [0xff, 0xff00, 0xff_0000];

pub struct Packing {
    pub bytes_per_pixel: usize,
    is_big_endian: bool,
    masks: [u32; 3],
    /// A pixel's bits, for each step of the dither, each channel and each level.
    bits: Box<[[[u32; 256]; 3]; 4]>,
}

impl Packing {
    pub fn of(setup: &Setup, depth: u8, visual: Visualid) -> anyhow::Result<Self> {
        let mut visuals = setup.roots.iter().flat_map(|screen| &screen.allowed_depths).flat_map(|depth| &depth.visuals);
        let has_channels = [VisualClass::TRUE_COLOR, VisualClass::DIRECT_COLOR];
        let visual = visuals.find(|known| known.visual_id == visual && has_channels.contains(&known.class));
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth);
        let (visual, format) = visual
            .zip(format.filter(|format| [16, 32].contains(&format.bits_per_pixel)))
            .with_context(|| format!("the X screen is {depth} bits deep, and snowhill needs 15, 16, 24 or 30"))?;
        let masks = [visual.blue_mask, visual.green_mask, visual.red_mask];
        Ok(Self::new(masks, usize::from(format.bits_per_pixel) / 8, setup.image_byte_order == ImageOrder::MSB_FIRST))
    }

    fn new(masks: [u32; 3], bytes_per_pixel: usize, is_big_endian: bool) -> Self {
        let bits_for = |step: usize, mask: u32, level: usize| {
            let shift = mask.trailing_zeros() % u32::BITS;
            let scaled = level as f32 / 255.0 * (mask >> shift) as f32;
            ((scaled + (step as f32 + 0.5) / 4.0) as u32) << shift
        };
        let bits =
            std::array::from_fn(|step| masks.map(|mask| std::array::from_fn(|level| bits_for(step, mask, level))));
        Self { bytes_per_pixel, is_big_endian, masks, bits: Box::new(bits) }
    }

    pub fn is_as_drawn(&self) -> bool {
        (self.masks, self.bytes_per_pixel, self.is_big_endian) == (FRAME_MASKS, 4, false)
    }

    /// `frame` has rows of `stride` pixels, each blue, green, red and alpha.
    pub fn pack(&self, frame: &[u8], stride: usize, packed: &mut [u8]) {
        let size = self.bytes_per_pixel;
        if self.is_as_drawn() {
            return packed.copy_from_slice(frame);
        }
        for (y, (row, packed)) in frame.chunks(4 * stride).zip(packed.chunks_mut(size * stride)).enumerate() {
            for (x, (&[blue, green, red, _], packed)) in
                row.as_chunks().0.iter().zip(packed.chunks_mut(size)).enumerate()
            {
                let [blues, greens, reds] = &self.bits[DITHER[y % 2][x % 2]];
                let pixel = blues[usize::from(blue)] | greens[usize::from(green)] | reds[usize::from(red)];
                packed.iter_mut().zip(pixel.to_le_bytes()).for_each(|(place, byte)| *place = byte);
                if self.is_big_endian {
                    packed.reverse();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_levels_fill_their_masks_at_any_depth() {
        let red_and_white = [0, 0, 255, 255, 255, 255, 255, 255];
        let pack = |masks, size: usize, is_big_endian| {
            let mut packed = vec![0; 2 * size];
            Packing::new(masks, size, is_big_endian).pack(&red_and_white, 2, &mut packed);
            packed
        };
        assert_eq!(pack([0x1f, 0x7e0, 0xf800], 2, false), [0, 0xf8, 0xff, 0xff]);
        assert_eq!(pack([0x3ff, 0xf_fc00, 0x3ff0_0000], 4, true), [0x3f, 0xf0, 0, 0, 0x3f, 0xff, 0xff, 0xff]);
    }
}
