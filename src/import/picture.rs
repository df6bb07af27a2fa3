//! Pictures as the renderer wants them: upright, premultiplied and with mipmaps.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use image::{RgbaImage, imageops};

use super::pixels::LONGEST_KEPT_SIDE;
#[cfg(not(web))]
use super::{raster, svg::Svg};
use crate::files;

const LARGEST_FILE_MIB: u64 = 256;

/// Colour is multiplied by alpha, so that filtering cannot pull a fringe out of transparent pixels.
#[derive(Debug)]
pub struct Picture {
    /// From full size down to one pixel; never empty.
    levels: Vec<RgbaImage>,
    /// What they were drawn from, if that can be drawn again at any size.
    #[cfg(not(web))]
    drawing: Option<Arc<Svg>>,
    /// What could not be done as the file asks.
    pub notices: Vec<String>,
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
    #[cfg(not(web))]
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut notices = Vec::new();
        let picture = if Svg::is_one(bytes) {
            let (drawing, sketch) = Svg::read(bytes, &mut notices)?;
            Self { drawing: Some(Arc::new(drawing)), ..Self::from_premultiplied(sketch) }
        } else {
            Self::from_premultiplied(raster::decode(bytes, &mut notices)?)
        };
        Ok(Self { notices, ..picture })
    }

    /// A page has only the built-in picture to decode.
    #[cfg(web)]
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Ok(Self::from_premultiplied(image::load_from_memory(bytes).map_err(|error| error.to_string())?.into_rgba8()))
    }

    #[cfg(web)]
    pub fn sharpened(self: &Arc<Self>, _: f32) -> Arc<Self> {
        self.clone()
    }

    /// A drawing is drawn anew, with about so many pixels along its longer side.
    #[cfg(not(web))]
    pub fn sharpened(self: &Arc<Self>, longest: f32) -> Arc<Self> {
        let Some(drawing) = &self.drawing else { return self.clone() };
        match drawing.pixels((longest.round() as u32).clamp(1, LONGEST_KEPT_SIDE)) {
            Ok(pixels) => Arc::new(Self::from_premultiplied(pixels)),
            Err(cause) => {
                log::warn!("at its full size {cause}, so it is enlarged from a smaller one");
                self.clone()
            }
        }
    }

    pub fn from_premultiplied(mut level: RgbaImage) -> Self {
        let mut levels = Vec::new();
        while level.width().max(level.height()) > 1 {
            let half = imageops::thumbnail(&level, (level.width() / 2).max(1), (level.height() / 2).max(1));
            levels.extend((level.width().max(level.height()) <= LONGEST_KEPT_SIDE).then_some(level));
            level = half;
        }
        levels.push(level);
        Self::of_levels(levels)
    }

    fn of_levels(levels: Vec<RgbaImage>) -> Self {
        Self {
            levels,
            #[cfg(not(web))]
            drawing: None,
            notices: Vec::new(),
        }
    }

    pub fn aspect(&self) -> f32 {
        #[cfg(not(web))]
        if let Some(drawing) = &self.drawing {
            return drawing.size.x / drawing.size.y;
        }
        self.levels[0].width() as f32 / self.levels[0].height() as f32
    }

    /// The mean of its colours, where it has any.
    pub fn mean_color(&self) -> glam::Vec3 {
        let sum: glam::Vec4 =
            self.levels_within(32)[0].pixels().map(|pixel| glam::Vec4::from(pixel.0.map(f32::from))).sum();
        sum.truncate() / sum.w.max(1.0)
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.levels[0].width()) * u64::from(self.levels[0].height())
    }

    /// From full size down to one pixel.
    pub fn into_levels(self) -> Vec<RgbaImage> {
        self.levels
    }

    /// The mipmaps from the first one with no side over `longest`.
    pub fn levels_within(&self, longest: u32) -> &[RgbaImage] {
        let too_large = self.levels.partition_point(|level| level.width().max(level.height()) > longest.max(1));
        &self.levels[too_large..]
    }
}

/// For the way from the worker that makes a land.
#[cfg(web)]
impl serde::Serialize for Picture {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.levels.iter().map(|level| (level.dimensions(), serde_bytes::Bytes::new(level))))
    }
}

#[cfg(web)]
impl<'de> serde::Deserialize<'de> for Picture {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let levels = Vec::<((u32, u32), serde_bytes::ByteBuf)>::deserialize(deserializer)?.into_iter();
        let levels = levels.map(|((width, height), pixels)| RgbaImage::from_raw(width, height, pixels.into_vec()));
        levels
            .collect::<Option<_>>()
            .map(Self::of_levels)
            .ok_or_else(|| serde::de::Error::custom("a picture is cut off"))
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
