//! Loads the files that a config names, and keeps them for the next load while they stay the same on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::folder::Listing;
use super::slideshow::{Slideshow, mask_beside};
use super::words::{Locale, Typeface};
use super::{Figure, LoadedConfig, Picture, ShapeFile, Words, cutting};
use crate::config::sections::{SceneryItem, Sky};
use crate::config::value::{FileRef, Font, Quoted};
use crate::config::{Config, Fault, Stamps, excerpt, stamps_of};
use crate::files::Stamp;
use crate::random::Seed;

const BUILT_IN_SKY: &[u8] = include_bytes!("../../assets/clouds.png");
/// The most pixels that all pictures together may keep in memory.
const PIXEL_BUDGET: u64 = 250_000_000;
const MOST_LETTERS_NAMED: usize = 8;

/// A file as it is now.
type Version = (PathBuf, Option<Stamp>);

fn version_of(file: &FileRef) -> Version {
    (file.path.clone(), Stamp::of(&file.path))
}

/// A slideshow's folder as it was last listed.
struct Folder {
    path: PathBuf,
    shuffle: Option<Seed>,
    stamps: Stamps,
    slideshow: Arc<Slideshow>,
}

#[derive(Default)]
pub struct Importer {
    pictures: Cache<Version, Picture>,
    cut_outs: Cache<Version, Picture>,
    folder: Option<Folder>,
    /// Shuffles the photos of a run that has no seed.
    own_seed: Option<Seed>,
    shape_files: Cache<Version, ShapeFile>,
    font_files: Cache<Version, Typeface>,
    /// By an item less its placing, and its font file.
    words: Cache<(SceneryItem, Option<Version>), Words>,
    built_in_sky: Option<Arc<Picture>>,
    faults: Vec<Fault>,
}

impl Importer {
    /// A bad file is left out and added to `faults`.
    pub fn import(&mut self, config: Config, faults: &mut Vec<Fault>) -> LoadedConfig {
        let sprite = config.snow.sprite.as_ref().and_then(|file| self.picture("snow.sprite", file));
        let figures = config.scenery.iter().map(|item| self.figure(item)).collect();
        let mut loaded = LoadedConfig { sprite, figures, ..LoadedConfig::without_files(config) };
        let Sky { image, mask, picture: has_built_in_sky, .. } = loaded.config.sky.clone();
        self.folder.take_if(|folder| image.as_ref().is_none_or(|image| image.path != folder.path));
        match (&image, &mask) {
            (Some(folder), _) if folder.path.is_dir() => self.add_slideshow(folder, &mut loaded),
            (Some(photo), _) => self.add_photo(photo, mask, &mut loaded),
            (None, Some(mask)) => {
                self.faults.push(Fault::error(
                    mask.place.clone(),
                    "sky.mask",
                    "a mask needs its photo: set sky.image too",
                ));
            }
            (None, None) => {}
        }
        if loaded.sky.is_none() && has_built_in_sky {
            self.built_in_sky = self.built_in_sky.take().or_else(|| Picture::decode(BUILT_IN_SKY).ok().map(Arc::new));
            loaded.sky.clone_from(&self.built_in_sky);
        }
        self.forget_unused();
        faults.append(&mut self.faults);
        loaded
    }

    /// What to watch for a change of the last import's slideshow.
    pub fn slideshow_stamps(&self) -> Stamps {
        self.folder.as_ref().map(|folder| folder.stamps.clone()).unwrap_or_default()
    }

    fn forget_unused(&mut self) {
        self.pictures.forget_unused();
        self.cut_outs.forget_unused();

        self.shape_files.forget_unused();
        self.font_files.forget_unused();
        self.words.forget_unused();
    }

    fn add_photo(&mut self, photo: &FileRef, mask: Option<FileRef>, loaded: &mut LoadedConfig) {
        loaded.sky = self.picture("sky.image", photo);
        let beside = Some(FileRef { path: mask_beside(&photo.path), ..photo.clone() }).filter(|own| own.path.exists());
        loaded.mask = mask.or(beside).and_then(|mask| self.picture("sky.mask", &mask)).filter(|_| loaded.sky.is_some());
    }

    fn add_slideshow(&mut self, folder: &FileRef, loaded: &mut LoadedConfig) {
        if let Some(mask) = &loaded.config.sky.mask {
            let message = "it is not used, as each photo of a folder has its own, called NAME.mask.png";
            self.faults.push(Fault::notice(mask.place.clone(), "sky.mask", message));
        }
        let opened = self.slideshow(&folder.path, &loaded.config).and_then(|slideshow| {
            let skip = |skipped| self.faults.push(Fault::notice(folder.place.clone(), "sky.image", skipped));
            Ok((slideshow.slide(0, skip).ok_or("the folder has no picture that can be read")?, slideshow))
        });
        if let Some((first, slideshow)) = self.blame("sky.image", folder, opened) {
            *loaded = LoadedConfig { slideshow: Some(slideshow), ..loaded.showing(&first) };
        }
    }

    fn slideshow(&mut self, path: &Path, config: &Config) -> Result<Arc<Slideshow>, String> {
        let seed =
            || config.general.seed.clone().unwrap_or_else(|| self.own_seed.get_or_insert_with(Seed::random).clone());
        let shuffle = config.sky.shuffle.then(seed);
        let is_current =
            |folder: &Folder| folder.shuffle == shuffle && folder.stamps == stamps_of(folder.stamps.keys().cloned());
        let folder = match self.folder.take().filter(is_current) {
            Some(folder) => folder,
            None => {
                let Listing { photos, stamps } = Listing::of(path, shuffle.as_ref())?;
                Folder { path: path.to_owned(), shuffle, stamps, slideshow: Arc::new(Slideshow::new(photos)) }
            }
        };
        Ok(self.folder.insert(folder).slideshow.clone())
    }

    fn picture(&mut self, key: &str, file: &FileRef) -> Option<Arc<Picture>> {
        let held: u64 = self.pictures.in_use().map(Picture::pixel_count).sum();
        let picture = self.pictures.get(version_of(file), || match held {
            ..PIXEL_BUDGET => Picture::load(&file.path),
            _ => Err(format!("the pictures together pass the limit of {} megapixels", PIXEL_BUDGET / 1_000_000)),
        });
        let picture = self.blame(key, file, picture)?;
        picture.notices.iter().for_each(|notice| self.notice(key, file, notice));
        Some(picture)
    }

    fn figure(&mut self, item: &SceneryItem) -> Option<Figure> {
        if item.is_words() {
            return self.words(item).map(Figure::Words);
        }
        if let Some(file) = &item.image {
            let whole = self.picture("scenery.image", file)?;
            let cut = || cutting::cut_out(&whole).ok_or("it has no plain background to take out".into());
            let cut = item.cut_out.then(|| self.cut_outs.get(version_of(file), cut));
            let cut = cut.and_then(|cut| cut.map_err(|cause| self.notice("scenery.cut_out", file, &cause)).ok());
            return Some(Figure::Picture(cut.unwrap_or(whole)));
        }
        let (name, file) = item.shape.as_ref().zip(item.file.as_ref())?;
        let shapes = self.shape_files.get(version_of(file), || ShapeFile::load(&file.path));
        let shape = self.blame("scenery.file", file, shapes.and_then(|shapes| shapes.shape(name)))?;
        if let Some(flaw) = &shape.flaw {
            self.notice(
                "scenery.file",
                file,
                &format!("shape \"{}\" {flaw}; it is filled all the same", excerpt(name)),
            );
        }
        Some(Figure::Shape(shape))
    }

    fn words(&mut self, item: &SceneryItem) -> Option<Arc<Words>> {
        let (typeface, version) = match &item.font {
            None => (Typeface::built_in(), None),
            Some(Font::File(file)) => {
                let loaded = self.font_files.get(version_of(file), || Typeface::load(&file.path));
                (Typeface::clone(&*self.blame("scenery.font", file, loaded)?), Some(version_of(file)))
            }
            Some(Font::Family(name)) => {
                let stand_in = || {
                    let message =
                        format!("no font here is called \"{}\", so the built-in one stands in", excerpt(&name.text));
                    self.faults.push(Fault::notice(name.place.clone(), "scenery.font", message));
                    Typeface::built_in()
                };
                (Typeface::named(&name.text).unwrap_or_else(stand_in), None)
            }
        };
        let locale = item.locale.as_ref().and_then(|name| self.locale(name)).unwrap_or_else(Locale::of_user);
        let unplaced = SceneryItem {
            position: None,
            x: None,
            height: None,
            rotation: 0.0,
            glow: 0.0,
            color: None,
            ..item.clone()
        };
        let words = self.words.get((unplaced, version), || Ok(Words::new(item, typeface, locale))).ok()?;
        let missing = &words.missing_letters;
        let written = [("scenery.text", &item.text), ("scenery.clock", &item.clock)];
        if let Some((key, quoted)) = written.into_iter().find_map(|(key, quoted)| Some((key, quoted.as_ref()?)))
            && !missing.is_empty()
        {
            let name = |letter: &char| format!("{letter} (U+{:04X})", u32::from(*letter));
            let names: Vec<_> = missing.iter().take(MOST_LETTERS_NAMED).map(name).collect();
            self.faults.push(Fault::notice(
                quoted.place.clone(),
                key,
                format!("no font here has {}", names.join(", ")),
            ));
        }
        Some(words)
    }

    fn locale(&mut self, name: &Quoted) -> Option<Locale> {
        let locale = Locale::named(&name.text);
        if locale.is_none() {
            let message = format!(
                "\"{}\" is no known locale, so your own stands in; expected one such as \"de_DE\"",
                excerpt(&name.text)
            );
            self.faults.push(Fault::notice(name.place.clone(), "scenery.locale", message));
        }
        locale
    }

    /// Adds any failure to the faults.
    fn blame<T>(&mut self, key: &str, file: &FileRef, loaded: Result<T, String>) -> Option<T> {
        let fault = |cause| Fault::error(file.place.clone(), key, format!("{}: {cause}", file.path.display()));
        loaded.map_err(|cause| self.faults.push(fault(cause))).ok()
    }

    fn notice(&mut self, key: &str, file: &FileRef, notice: &str) {
        self.faults.push(Fault::notice(file.place.clone(), key, format!("{}: {notice}", file.path.display())));
    }
}
