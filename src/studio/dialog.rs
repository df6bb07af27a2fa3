//! The system's file dialog. It has a thread of its own, so that the snow goes on meanwhile.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const PICTURES: &[&str] = &["jpg", "jpeg", "png", "svg", "webp", "gif", "bmp", "tif", "tiff"];

/// A dialog that cannot open answers as a cancelled one does, but sooner than anyone could click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
const NO_DIALOG: &str = "No file dialog could open: it needs a desktop portal or zenity. Type the path instead";
const NOTHING_CHOSEN: &str = "Nothing was chosen. A path can be typed too";

/// What a file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Scenery,
    Photo,
    Slideshow,
    SavePicture,
    SaveFilm,
}

impl Purpose {
    /// The ending that a file gets if its name has none.
    pub fn ending(self) -> &'static str {
        if self == Self::SaveFilm { "mp4" } else { "png" }
    }
}

/// The file that was chosen, or why there is none.
type Answer = Result<PathBuf, &'static str>;

#[derive(Default)]
pub struct Dialog(Option<(Purpose, JoinHandle<Answer>)>);

impl Dialog {
    /// Unless one is open.
    pub fn open(&mut self, purpose: Purpose) {
        let ask = move || {
            // Some dialogs mind the letter case, and cameras write JPG.
            let in_any_case = |endings: &[&str]| -> Vec<String> {
                endings.iter().flat_map(|ending| [(*ending).to_owned(), ending.to_uppercase()]).collect()
            };
            let (dialog, opened) = (rfd::FileDialog::new(), Instant::now());
            let chosen = match purpose {
                Purpose::Scenery => dialog
                    .add_filter("Pictures and shape files", &in_any_case(&[PICTURES, &["json"]].concat()))
                    .pick_file(),
                Purpose::Photo => dialog.add_filter("Pictures", &in_any_case(PICTURES)).pick_file(),
                Purpose::Slideshow => dialog.pick_folder(),
                Purpose::SavePicture | Purpose::SaveFilm => {
                    dialog.set_file_name(format!("snowhill.{}", purpose.ending())).save_file()
                }
            };
            match (chosen, purpose) {
                (Some(path), _) => Ok(path),
                _ if !cfg!(freedesktop) || opened.elapsed() >= QUICKEST_CANCEL => Err(NOTHING_CHOSEN),
                (None, Purpose::SavePicture | Purpose::SaveFilm) => free_name_at_home(purpose).ok_or(NO_DIALOG),
                (None, _) => Err(NO_DIALOG),
            }
        };
        if self.0.is_none() {
            self.0 =
                std::thread::Builder::new().name("file dialog".into()).spawn(ask).ok().map(|asker| (purpose, asker));
        }
    }

    /// Once it has closed: what it was for, and its answer.
    pub fn answer(&mut self) -> Option<(Purpose, Answer)> {
        let (purpose, asker) = self.0.take_if(|(_, asker)| asker.is_finished())?;
        Some((purpose, asker.join().unwrap_or(Err(NO_DIALOG))))
    }
}

fn free_name_at_home(purpose: Purpose) -> Option<PathBuf> {
    let home = std::env::home_dir()?;
    (1..).map(|number| home.join(format!("snowhill-{number}.{}", purpose.ending()))).find(|path| !path.exists())
}
