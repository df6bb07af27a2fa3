//! The user's pictures, fonts and shape files, loaded and checked.

mod cache;
pub mod cutting;

mod folder;
mod importer;
#[cfg(not(web))]
pub mod notice;
pub mod picture;
mod pixels;
#[cfg(not(web))]
mod raster;
pub mod shapes;
pub mod slideshow;
#[cfg(not(web))]
pub mod svg;
#[cfg(test)]
mod tests;

pub mod words;

use std::path::PathBuf;
use std::sync::Arc;

pub use importer::Importer;
pub use picture::Picture;
pub use shapes::{Shape, ShapeFile};
pub use words::{Glyph, Words};

use self::slideshow::{Slide, Slideshow, mask_beside};
use crate::config::Config;
use crate::config::sections::Fit;

/// A config together with the files that it names: all that a scene is made from, but for the seed.
#[derive(Clone)]
pub struct LoadedConfig {
    pub config: Config,
    pub sky: Option<Arc<Picture>>,
    pub mask: Option<Arc<Picture>>,
    /// If the sky is one of a folder's photos.
    pub slideshow: Option<Arc<Slideshow>>,
    pub sprite: Option<Arc<Picture>>,
    /// One for each `[[scenery]]` item; none where its file was bad.
    pub figures: Vec<Option<Figure>>,
}

impl LoadedConfig {
    /// With no picture, and no scenery to be seen.
    pub fn without_files(config: Config) -> Self {
        let figures = vec![None; config.scenery.len()];
        Self { config, sky: None, mask: None, slideshow: None, sprite: None, figures }
    }

    /// The built-in picture is an endless sky, which any screen may crop.
    pub fn fit(&self) -> Fit {
        let sky = &self.config.sky;
        if sky.fit == Fit::Auto && sky.image.is_none() { Fit::Crop } else { sky.fit }
    }
    /// The same under one of the lights, none of which names a file.
    pub fn under(&self, light: &str) -> Self {
        Self { config: self.config.under(light), ..self.clone() }
    }

    /// The slideshow's first readable photo from this number on.
    pub fn slide(&self, from: usize) -> Option<Slide> {
        self.slideshow.as_ref()?.slide(from, |skipped| log::warn!("sky.image: {skipped}"))
    }

    pub fn showing(&self, slide: &Slide) -> Self {
        Self { sky: Some(slide.photo.clone()), mask: slide.mask.clone(), ..self.clone() }
    }

    /// A picture replaces the whole sky, with its moon and aurora.
    pub fn shows_moon(&self) -> bool {
        self.config.sky.moon && self.sky.is_none()
    }

    pub fn shows_aurora(&self) -> bool {
        self.config.sky.aurora && self.sky.is_none()
    }
}

/// All the files that are loaded with a config.
pub fn files_of(config: &Config) -> Vec<PathBuf> {
    config.files().into_iter().chain(config.sky.image.as_ref().map(|photo| mask_beside(&photo.path))).collect()
}

/// What a `[[scenery]]` item shows.
#[derive(Clone, PartialEq)]
pub enum Figure {
    Shape(Arc<Shape>),
    Picture(Arc<Picture>),
    Words(Arc<Words>),
}

impl Figure {
    /// Width over height.
    pub fn aspect(&self) -> f32 {
        match self {
            Self::Shape(shape) => shape.aspect,
            Self::Picture(picture) => picture.aspect(),
            Self::Words(words) => words.aspect(),
        }
    }
}
