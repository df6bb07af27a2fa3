//! Decodes pictures of pixels: upright, in sRGB and premultiplied.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::pixels::{LONGEST_KEPT_SIDE, premultiply};

pub const MOST_PIXELS: u64 = 250_000_000;
const LONGEST_SIDE: u32 = 32_768;
const END_OF_JPEG: [u8; 2] = [0xff, 0xd9];

pub fn decode(bytes: &[u8], notices: &mut Vec<String>) -> Result<RgbaImage, String> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        other => return Err(format!("{}; save it as PNG, JPEG or SVG", describe_unsupported(bytes, other.ok()))),
    };
    let mut pixels = if format == ImageFormat::Jpeg && lacks_its_end(bytes) {
        // The decoder makes up missing rows from whatever follows, and says nothing. Of a whole picture it reads no more.
        let ending_in = |filler: u8| [bytes, &[filler; 256], &END_OF_JPEG].concat();
        let one = in_srgb(&ending_in(0x00), format, notices)?;
        if in_srgb(&ending_in(0xa5), format, &mut Vec::new()).as_ref() != Ok(&one) {
            return Err("the picture is cut off before its end".into());
        }
        one
    } else {
        in_srgb(bytes, format, notices)?
    };
    premultiply(&mut pixels);
    Ok(pixels)
}

fn in_srgb(bytes: &[u8], format: ImageFormat, notices: &mut Vec<String>) -> Result<RgbaImage, String> {
    let damaged = |error: ImageError| match error {
        ImageError::Limits(_) => too_large("the picture is too large"),
        ImageError::Unsupported(error) => error.to_string(),
        _ => format!("the picture is damaged or cut off ({})", error.to_string().trim()),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE || !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(too_large(&format!("the picture is {width}x{height} pixels")));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut profile = decoder.icc_profile().ok().flatten().map(|profile| ColorProfile::new_from_slice(&profile).ok());
    let inked = profile.as_ref().and_then(|profile| from_inks(bytes, profile.as_ref()?, width, height));
    profile.take_if(|_| inked.is_some());
    let mut image = inked.map_or_else(|| DynamicImage::from_decoder(decoder).map_err(damaged), |rgb| Ok(rgb.into()))?;
    // Early, to spare the memory and the time of all that follows. With alpha that has to wait for premultiplying.
    let shrinking = width.max(height).div_ceil(LONGEST_KEPT_SIDE);
    if shrinking > 1 && !image.color().has_alpha() {
        image = image.thumbnail_exact((width / shrinking).max(1), (height / shrinking).max(1));
    }
    image.apply_orientation(orientation);
    let pixels = image.into_rgba8();
    let Some(profile) = profile else { return Ok(pixels) };
    Ok(profile.and_then(|profile| from_profile(&pixels, &profile)).unwrap_or_else(|| {
        notices.push("its colour profile cannot be applied, so its colours may be off".into());
        pixels
    }))
}

fn from_profile(pixels: &RgbaImage, profile: &ColorProfile) -> Option<RgbaImage> {
    let converted = if profile.color_space == DataColorSpace::Gray {
        let greys: Vec<u8> = pixels.pixels().flat_map(|pixel| [pixel[0], pixel[3]]).collect();
        convert(&greys, Layout::GrayAlpha, profile, Layout::Rgba)
    } else {
        convert(pixels, Layout::Rgba, Some(profile).filter(|own| own.color_space == DataColorSpace::Rgb)?, Layout::Rgba)
    };
    RgbaImage::from_raw(pixels.width(), pixels.height(), converted?)
}

/// None unless it is a CMYK JPEG, whose inks `image` would mix by a rule of thumb.
fn from_inks(bytes: &[u8], profile: &ColorProfile, width: u32, height: u32) -> Option<RgbImage> {
    let sides = LONGEST_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(sides).set_max_height(sides);
    let mut jpeg =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::CMYK));
    (profile.color_space == DataColorSpace::Cmyk).then_some(())?;
    let mut inks = jpeg.decode().ok()?;
    // Adobe stores them inverted, and so does everyone else.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    RgbImage::from_raw(width, height, convert(&inks, Layout::Rgba, profile, Layout::Rgb)?)
}

fn convert(pixels: &[u8], from: Layout, profile: &ColorProfile, to: Layout) -> Option<Vec<u8>> {
    let transform = profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, Default::default()).ok()?;
    let mut converted = vec![0; pixels.len() / from.channels() * to.channels()];
    transform.transform(pixels, &mut converted).ok().map(|()| converted)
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

fn lacks_its_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Skip the segments before the first scan, as an EXIF thumbnail in one has an end marker of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker @ 0xc0..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.array_windows().any(|pair| *pair == END_OF_JPEG)
}
