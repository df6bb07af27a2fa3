//! SVG pictures. Nothing can tell what one will take to draw, so a child process draws it under limits.

pub mod child;
mod css;
mod drawing;

use glam::Vec2;
use image::RgbaImage;

use self::drawing::Drawing;
use crate::files;

const LARGEST_FILE_MIB: usize = 16;
/// It has been named by this many bytes in, past any declaration and comments.
const PREAMBLE: usize = 16_384;
const GZIP: [u8; 2] = [0x1f, 0x8b];
/// The longest side of its pixels, for the uses that need no more.
const SKETCH_SIDE: u32 = 320;

#[derive(Debug)]
pub struct Svg {
    file: Vec<u8>,
    pub size: Vec2,
}

impl Svg {
    pub fn is_one(bytes: &[u8]) -> bool {
        let start = files::decode(&bytes[..bytes.len().min(PREAMBLE)]);
        let is_markup = start.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        bytes.starts_with(&GZIP) || (is_markup && start.contains("<svg"))
    }

    /// With a small picture of it.
    pub fn read(file: &[u8], notices: &mut Vec<String>) -> Result<(Self, RgbaImage), String> {
        if file.len() > LARGEST_FILE_MIB << 20 {
            return Err(format!("the SVG is larger than the limit of {LARGEST_FILE_MIB} MiB"));
        }
        let Drawing { size, pixels } = child::draw(file, SKETCH_SIDE, notices)?;
        Ok((Self { file: file.to_vec(), size }, pixels))
    }

    /// Premultiplied, with at most so many along its longer side.
    pub fn pixels(&self, longest: u32) -> Result<RgbaImage, String> {
        Ok(child::draw(&self.file, longest, &mut Vec::new())?.pixels)
    }
}
