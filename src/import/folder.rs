//! Finds the photos in a folder and those below it, and puts them in order.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::slideshow::MASK_ENDING;
use crate::config::{Stamps, stamps_of};
use crate::random::Seed;

const MOST_PHOTOS: usize = 100_000;
/// Of any kind, so that naming the whole disk is refused soon.
const MOST_FILES: usize = 500_000;
/// Each is looked at several times a second. A photo that is still being written is among the newest.
const FOLDERS_WATCHED: usize = 200;
const PHOTOS_WATCHED: usize = 8;
/// Other files are not meant as photos. The last three are, and get their warning.
const ENDINGS: [&str; 13] =
    ["jpg", "jpeg", "png", "webp", "gif", "bmp", "tif", "tiff", "svg", "svgz", "heic", "heif", "avif"];

pub struct Listing {
    pub photos: Vec<PathBuf>,
    /// What changes when photos come, go or are still being written.
    pub stamps: Stamps,
}

impl Listing {
    /// In a file manager's order, or shuffled by a seed.
    pub fn of(folder: &Path, shuffle: Option<&Seed>) -> Result<Self, String> {
        let mut stamps = stamps_of([folder.to_owned()]);
        folder.read_dir().map_err(|error| error.to_string())?;
        let mut visited = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            // Links may lead to one folder in countless ways.
            !is_hidden && (!entry.file_type().is_dir() || visited.insert(entry.path().canonicalize().ok()))
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
        let (mut folders, mut photos) = (Vec::new(), Vec::new());
        for (count, entry) in walk.flatten().enumerate() {
            if entry.file_type().is_dir() {
                folders.push(entry.into_path());
            } else if is_photo(&entry) {
                photos.push(entry.into_path());
            }
            if photos.len() > MOST_PHOTOS {
                return Err(format!("the folder has more pictures than the limit of {MOST_PHOTOS}"));
            }
            if count > MOST_FILES {
                return Err(format!("the folder has more files than the limit of {MOST_FILES}"));
            }
        }
        stamps.extend(newest(folders, FOLDERS_WATCHED));
        stamps.extend(newest(photos.clone(), PHOTOS_WATCHED));

        let within = |photo: &PathBuf| photo.strip_prefix(folder).unwrap_or(photo).to_owned();
        match shuffle {
            // A photo that is added leaves the others in their order.
            Some(seed) => photos.sort_by_cached_key(|photo| seed.stream(&within(photo).to_string_lossy(), 0).bits()),
            None => photos.sort_by_cached_key(|photo| sorting_key(&within(photo))),
        }
        Ok(Self { photos, stamps })
    }
}

fn is_photo(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let ends_in = |ending: &str| name.ends_with(&format!(".{ending}"));
    !ends_in(MASK_ENDING) && ENDINGS.into_iter().any(ends_in)
}

fn newest(mut paths: Vec<PathBuf>, count: usize) -> Stamps {
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    stamps_of(paths.into_iter().take(count))
}

/// Each name in lower case, with its numbers padded so that they compare by value.
fn sorting_key(path: &Path) -> Vec<String> {
    const DIGITS: usize = 24;
    let padded = |name: &std::ffi::OsStr| {
        let letters: Vec<char> = name.to_string_lossy().to_lowercase().chars().collect();
        let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(String::from_iter);
        runs.map(|run| if run.starts_with(|c: char| c.is_ascii_digit()) { format!("{run:0>DIGITS$}") } else { run })
            .collect()
    };
    path.with_extension("").iter().map(padded).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn photos_come_once_each_in_a_file_managers_order_or_shuffled() {
        let home = tempfile::tempdir().unwrap();
        let names =
            ["a.jpg", "a 2.jpg", "B.JPG", "c.heif", "Slide2.png", "slide10.png", "trip 9/x.jpg", "Trip 10/x.jpg"];
        for name in names.iter().chain(&[".thumbnails/y.jpg", "a.mask.png", "notes.txt"]) {
            let path = home.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, "")).unwrap();
        }
        std::os::unix::fs::symlink("..", home.path().join("trip 9/up")).unwrap();
        std::os::unix::fs::symlink("trip 9", home.path().join("view")).unwrap();
        let expected = names.map(|name| home.path().join(name));
        assert_eq!(Listing::of(home.path(), None).unwrap().photos, expected);

        let shuffled = |seed| Listing::of(home.path(), Some(&Seed::parse(seed).unwrap())).unwrap().photos;
        assert!(shuffled("1") != expected && shuffled("1") != shuffled("2") && shuffled("1") == shuffled("1"));
        assert_eq!(HashSet::<_>::from_iter(shuffled("1")), HashSet::from(expected));
    }
}
