//! A folder of photos, which are loaded one at a time.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Picture;
use crate::files::Stamp;

pub(super) const MASK_ENDING: &str = "mask.png";
/// The one on show and the next.
const KEPT: usize = 2;

/// Where a photo's own mask is.
pub fn mask_beside(photo: &Path) -> PathBuf {
    photo.with_extension(MASK_ENDING)
}

#[derive(Clone)]
pub struct Slide {
    /// Its place in the order.
    pub number: usize,
    #[cfg_attr(not(feature = "studio"), allow(dead_code))]
    pub path: PathBuf,
    pub photo: Arc<Picture>,
    pub mask: Option<Arc<Picture>>,
    stamps: [Option<Stamp>; 2],
}

pub struct Slideshow {
    paths: Vec<PathBuf>,
    recent: Mutex<VecDeque<Slide>>,
}

impl Slideshow {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, recent: Mutex::default() }
    }

    /// The first that can be read, from this number on and round again. `skip` is told why another cannot.
    pub fn slide(&self, from: usize, mut skip: impl FnMut(String)) -> Option<Slide> {
        let mut numbers = (0..self.paths.len()).map(|later| (from % self.paths.len() + later) % self.paths.len());
        numbers.find_map(|number| self.load(number, &mut skip))
    }

    fn load(&self, number: usize, skip: &mut impl FnMut(String)) -> Option<Slide> {
        let (path, recent) = (&self.paths[number], || self.recent.lock().unwrap_or_else(PoisonError::into_inner));
        let stamps = [Stamp::of(path), Stamp::of(&mask_beside(path))];
        let known = recent().iter().find(|slide| (slide.number, slide.stamps) == (number, stamps)).cloned();
        known.or_else(|| {
            let mut load = |path: &Path| {
                Picture::load(path)
                    .map(Arc::new)
                    .map_err(|cause| skip(format!("{} is skipped: {cause}", path.display())))
                    .ok()
            };
            let slide = Slide {
                number,
                photo: load(path)?,
                mask: stamps[1].and_then(|_| load(&mask_beside(path))),
                path: path.clone(),
                stamps,
            };
            let mut recent = recent();
            recent.push_front(slide.clone());
            recent.truncate(KEPT);
            Some(slide)
        })
    }
}
