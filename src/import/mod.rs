//! The user's pictures and shape files, loaded and checked.

pub mod picture;
pub mod shapes;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use picture::Picture;
pub use shapes::{Shape, ShapeFile};

use crate::config::sections::SceneryItem;
use crate::config::value::FileRef;
use crate::config::{Config, Fault};
use crate::files::Stamp;

const BUILT_IN_SKY: &[u8] = include_bytes!("../../assets/clouds.png");
/// The most pixels that all pictures together may keep in memory.
const PIXEL_BUDGET: u64 = 250_000_000;

/// A config together with the files that it names: all that a scene is made from, but for the seed.
#[derive(Clone)]
pub struct Setup {
    pub config: Config,
    pub sky: Option<Arc<Picture>>,
    pub mask: Option<Arc<Picture>>,
    pub sprite: Option<Arc<Picture>>,
    /// One for each `[[scenery]]` item; none where its file was bad.
    pub figures: Vec<Option<Figure>>,
}

impl Setup {
    /// The same under one of the lights, none of which names a file.
    pub fn under(&self, light: &str) -> Self {
        Self { config: self.config.under(light), ..self.clone() }
    }

    /// A picture replaces the whole sky, with its moon and aurora.
    pub fn shows_moon(&self) -> bool {
        self.config.sky.moon && self.sky.is_none()
    }

    pub fn shows_aurora(&self) -> bool {
        self.config.sky.aurora && self.sky.is_none()
    }
}

/// What a `[[scenery]]` item shows.
#[derive(Clone, PartialEq)]
pub enum Figure {
    Shape(Arc<Shape>),
    Picture(Arc<Picture>),
}

impl Figure {
    /// Width over height.
    pub fn aspect(&self) -> f32 {
        match self {
            Self::Shape(shape) => shape.aspect,
            Self::Picture(picture) => picture.aspect(),
        }
    }
}

/// Loads the files that a config names, and keeps them for the next load while they stay the same on disk.
#[derive(Default)]
pub struct Importer {
    pictures: Cache<Picture>,
    shape_files: Cache<ShapeFile>,
    built_in_sky: Option<Arc<Picture>>,
}

impl Importer {
    /// A bad file is left out and added to `faults`.
    pub fn import(&mut self, config: Config, faults: &mut Vec<Fault>) -> Setup {
        let mut picture =
            |key, file: &Option<FileRef>| self.picture(key, file.as_ref()?).map_err(|fault| faults.push(fault)).ok();
        let own_sky = picture("sky.image", &config.sky.image);
        let mask = picture("sky.mask", &config.sky.mask).filter(|_| own_sky.is_some());
        let sprite = picture("snow.sprite", &config.snow.sprite);
        if let (Some(mask), None) = (&config.sky.mask, &config.sky.image) {
            faults.push(Fault::error(mask.place.clone(), "sky.mask", "a mask needs its photo: set sky.image too"));
        }
        let figures =
            config.scenery.iter().map(|item| self.figure(item)?.map_err(|fault| faults.push(fault)).ok()).collect();
        let sky = own_sky.or_else(|| config.sky.picture.then(|| self.built_in_sky())?);
        self.pictures.forget_unused();
        self.shape_files.forget_unused();
        Setup { config, sky, mask, sprite, figures }
    }

    fn built_in_sky(&mut self) -> Option<Arc<Picture>> {
        if self.built_in_sky.is_none() {
            self.built_in_sky = Picture::decode(BUILT_IN_SKY).ok().map(Arc::new);
        }
        self.built_in_sky.clone()
    }

    fn picture(&mut self, key: &str, file: &FileRef) -> Result<Arc<Picture>, Fault> {
        let held: u64 = self.pictures.used.values().map(|(_, picture)| picture.pixel_count()).sum();
        let load = |path: &Path| match held {
            ..PIXEL_BUDGET => Picture::load(path),
            _ => Err(format!("the pictures together pass the limit of {} megapixels", PIXEL_BUDGET / 1_000_000)),
        };
        self.pictures.get(&file.path, load).map_err(|cause| bad_file(key, file, &cause))
    }

    fn figure(&mut self, item: &SceneryItem) -> Option<Result<Figure, Fault>> {
        if let Some(image) = &item.image {
            return Some(self.picture("scenery.image", image).map(Figure::Picture));
        }
        let (name, file) = item.shape.as_ref().zip(item.file.as_ref())?;
        let shape = self.shape_files.get(&file.path, ShapeFile::load).and_then(|shapes| shapes.shape(name));
        Some(shape.map(Figure::Shape).map_err(|cause| bad_file("scenery.file", file, &cause)))
    }
}

fn bad_file(key: &str, file: &FileRef, cause: &str) -> Fault {
    Fault::error(file.place.clone(), key, format!("{}: {cause}", file.path.display()))
}

struct Cache<T> {
    used: HashMap<PathBuf, (Option<Stamp>, Arc<T>)>,
    earlier: HashMap<PathBuf, (Option<Stamp>, Arc<T>)>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { used: HashMap::new(), earlier: HashMap::new() }
    }
}

impl<T> Cache<T> {
    fn get(&mut self, path: &Path, load: impl FnOnce(&Path) -> Result<T, String>) -> Result<Arc<T>, String> {
        let stamp = Stamp::of(path);
        let known = self.used.get(path).or(self.earlier.get(path)).filter(|(known, _)| *known == stamp);
        let loaded = match known {
            Some((_, loaded)) => loaded.clone(),
            None => Arc::new(load(path)?),
        };
        self.used.insert(path.to_owned(), (stamp, loaded.clone()));
        Ok(loaded)
    }

    fn forget_unused(&mut self) {
        self.earlier = std::mem::take(&mut self.used);
    }
}
