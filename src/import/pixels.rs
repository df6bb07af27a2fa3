//! The form in which every picture's pixels are kept.

use image::RgbaImage;

/// No screen shows more than this, so larger pictures are kept at half size or less.
pub const LONGEST_KEPT_SIDE: u32 = 8192;

pub fn premultiply(pixels: &mut RgbaImage) {
    for pixel in pixels.as_chunks_mut().0.iter_mut().filter(|pixel: &&mut [u8; 4]| pixel[3] != u8::MAX) {
        let scaled = |channel: u8| ((u16::from(channel) * u16::from(pixel[3]) + 127) / 255) as u8;
        *pixel = [scaled(pixel[0]), scaled(pixel[1]), scaled(pixel[2]), pixel[3]];
    }
}
