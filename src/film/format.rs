//! The formats that can be written, and how a file's name chooses one.

use std::io::Cursor;
use std::path::Path;

use clap::ValueEnum;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, ImageResult};

const JPEG_QUALITY: u8 = 93;
/// Anyone who names one of these does not want a PNG.
const WELL_KNOWN: &[&str] = &[
    "3gp", "apng", "avi", "avif", "bmp", "exr", "flv", "hdr", "heic", "heif", "ico", "jp2", "jxl", "m2ts", "m4v",
    "mkv", "mpeg", "mpg", "mts", "ogv", "pam", "pdf", "pnm", "ppm", "psd", "qoi", "svg", "tga", "tif", "tiff", "wmv",
    "y4m",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Png,
    #[value(alias = "jpg")]
    Jpeg,
    Webp,
    Mp4,
    Webm,
    Mov,
    Gif,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Film {
    Mp4,
    Webm,
    Mov,
    Gif,
}

impl Format {
    /// A name that says nothing of a format gets PNG.
    pub fn of(path: &Path) -> Result<Self, String> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if WELL_KNOWN.contains(&ending.as_str()) {
            return Err(format!(
                "cannot write .{ending}: pictures are .png, .jpg or .webp, and films .mov, .mp4, .webm or .gif"
            ));
        }
        Ok(Self::from_str(&ending, true).unwrap_or(Self::Png))
    }

    pub fn film(self) -> Option<Film> {
        match self {
            Self::Png | Self::Jpeg | Self::Webp => None,
            Self::Mp4 => Some(Film::Mp4),
            Self::Webm => Some(Film::Webm),
            Self::Mov => Some(Film::Mov),
            Self::Gif => Some(Film::Gif),
        }
    }

    /// A GIF's pixels are only there or not, which is no good for snow.
    pub fn has_alpha(self) -> bool {
        matches!(self, Self::Png | Self::Webp | Self::Webm | Self::Mov)
    }

    /// For those that are no film.
    pub fn encode(self, picture: &DynamicImage) -> ImageResult<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        match self {
            Self::Jpeg => picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
            Self::Webp => picture.write_to(&mut bytes, ImageFormat::WebP),
            _ => picture.write_to(&mut bytes, ImageFormat::Png),
        }?;
        Ok(bytes.into_inner())
    }
}
