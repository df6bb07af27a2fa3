//! Pictures as the renderer wants them: upright, premultiplied and with mipmaps.

use std::io::Cursor;
use std::path::Path;

use glam::Vec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage, imageops};

use crate::files;

const LARGEST_FILE_MIB: u64 = 256;
const MOST_PIXELS: u64 = 150_000_000;
const LONGEST_SIDE: u32 = 32_768;
/// No screen shows more than this, so larger pictures are kept at half size or less.
const LONGEST_KEPT_SIDE: u32 = 8192;

/// Colour is multiplied by alpha, so that filtering cannot pull a fringe out of transparent pixels.
#[derive(Debug)]
pub struct Picture {
    /// From full size down to one pixel; never empty.
    levels: Vec<RgbaImage>,
}

/// Pictures are shared, never copied, so comparing their addresses is enough.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Picture {
    pub fn load(path: &Path) -> Result<Self, String> {
        Self::decode(&files::read(path, LARGEST_FILE_MIB).map_err(|error| error.to_string())?)
    }

    /// The format is told from the bytes, whatever the file is called.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let format = match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
            other => return Err(format!("{}; save it as PNG, JPEG or WebP", describe_unsupported(bytes, other.ok()))),
        };
        let damaged = |error: ImageError| match error {
            ImageError::Limits(_) => too_large("the picture is too large"),
            _ => format!("the picture is damaged or cut off ({})", error.to_string().trim()),
        };
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > LONGEST_SIDE || !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(too_large(&format!("the picture is {width}x{height} pixels")));
        }
        if format == ImageFormat::Jpeg && is_cut_off_jpeg(bytes) {
            return Err("the picture is cut off before its end".into());
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let mut pixels = image.into_rgba8();
        for pixel in pixels.as_chunks_mut().0.iter_mut().filter(|pixel: &&mut [u8; 4]| pixel[3] != u8::MAX) {
            let scaled = |channel: u8| ((u16::from(channel) * u16::from(pixel[3]) + 127) / 255) as u8;
            *pixel = [scaled(pixel[0]), scaled(pixel[1]), scaled(pixel[2]), pixel[3]];
        }
        Ok(Self::from_premultiplied(pixels))
    }

    pub fn from_premultiplied(mut level: RgbaImage) -> Self {
        let mut levels = Vec::new();
        while level.width().max(level.height()) > 1 {
            let half = imageops::thumbnail(&level, (level.width() / 2).max(1), (level.height() / 2).max(1));
            levels.extend((level.width().max(level.height()) <= LONGEST_KEPT_SIDE).then_some(level));
            level = half;
        }
        levels.push(level);
        Self { levels }
    }

    pub fn aspect(&self) -> f32 {
        self.levels[0].width() as f32 / self.levels[0].height() as f32
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.levels[0].width()) * u64::from(self.levels[0].height())
    }

    /// The mipmaps from the first one with no side over `longest`.
    pub fn levels_within(&self, longest: u32) -> &[RgbaImage] {
        let too_large = self.levels.partition_point(|level| level.width().max(level.height()) > longest.max(1));
        &self.levels[too_large..]
    }
}

/// Alpha, 0 to 1, at a point of the unit square with y up, filtered as the GPU filters it. Zero outside.
pub fn alpha_at(level: &RgbaImage, point: Vec2) -> f32 {
    if point.min_element() < 0.0 || point.max_element() > 1.0 {
        return 0.0;
    }
    let size = Vec2::new(level.width() as f32, level.height() as f32);
    let texel = (Vec2::new(point.x, 1.0 - point.y) * size - 0.5).clamp(Vec2::ZERO, size - 1.0);
    let (x, y) = (texel.x as u32, texel.y as u32);
    let alpha = |x: u32, y: u32| f32::from(level.get_pixel(x.min(level.width() - 1), y.min(level.height() - 1))[3]);
    let row = |y: u32| alpha(x, y) + (alpha(x + 1, y) - alpha(x, y)) * (texel.x - x as f32);
    (row(y) + (row(y + 1) - row(y)) * (texel.y - y as f32)) / 255.0
}

fn too_large(what: &str) -> String {
    format!("{what}; the limits are {} megapixels and {LONGEST_SIDE} pixels a side", MOST_PIXELS / 1_000_000)
}

fn describe_unsupported(bytes: &[u8], format: Option<ImageFormat>) -> String {
    match format {
        Some(format) => format!("{} pictures are not supported", format!("{format:?}").to_uppercase()),
        None if bytes.is_empty() => "the file is empty".into(),
        None if bytes.get(4..8) == Some(b"ftyp") => "HEIC pictures are not supported".into(),
        None => "the file is not a picture in a supported format".into(),
    }
}

/// The JPEG decoder fills missing rows with grey and says nothing, so look for the marker that ends the scans.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Skip the segments before the first scan, as an EXIF thumbnail in one has an end marker of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker @ 0xc0..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.array_windows().any(|pair| *pair == END_OF_IMAGE)
}
