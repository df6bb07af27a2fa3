//! The system's file dialog. It has a thread of its own, so that the snow goes on meanwhile.

use std::path::PathBuf;
use std::thread::JoinHandle;

const PICTURES: &[&str] = &["jpg", "jpeg", "png", "svg", "webp", "gif", "bmp", "tif", "tiff"];

/// What a file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Scenery,
    Photo,
    Slideshow,
}

#[derive(Default)]
pub struct Dialog(Option<(Purpose, JoinHandle<Option<PathBuf>>)>);

impl Dialog {
    /// Unless one is open.
    pub fn open(&mut self, purpose: Purpose) {
        let ask = move || {
            // Some dialogs mind the letter case, and cameras write JPG.
            let in_any_case = |endings: &[&str]| -> Vec<String> {
                endings.iter().flat_map(|ending| [(*ending).to_owned(), ending.to_uppercase()]).collect()
            };
            let dialog = rfd::FileDialog::new();
            match purpose {
                Purpose::Scenery => dialog
                    .add_filter("Pictures and shape files", &in_any_case(&[PICTURES, &["json"]].concat()))
                    .pick_file(),
                Purpose::Photo => dialog.add_filter("Pictures", &in_any_case(PICTURES)).pick_file(),
                Purpose::Slideshow => dialog.pick_folder(),
            }
        };
        if self.0.is_none() {
            self.0 =
                std::thread::Builder::new().name("file dialog".into()).spawn(ask).ok().map(|asker| (purpose, asker));
        }
    }

    /// Once it has closed: what was chosen, if anything.
    pub fn answer(&mut self) -> Option<(Purpose, Option<PathBuf>)> {
        let (purpose, asker) = self.0.take_if(|(_, asker)| asker.is_finished())?;
        Some((purpose, asker.join().ok().flatten()))
    }
}
