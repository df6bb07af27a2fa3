//! What the program says about itself: on standard error, and for unattended runs in files of bounded size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::config::sections::Place;
use crate::files;
use crate::random::Seed;
use crate::scene::LandscapeName;

/// A log that passes this is set aside as `.old`, so the two never hold much more than twice as much.
const LARGEST_LOG: u64 = 256 * 1024;
const SEEDS_LISTED: usize = 8;

/// Set once the run is known to be one that nobody watches.
static LOG_FILE: OnceLock<PathBuf> = OnceLock::new();

/// Sends messages to standard error. `RUST_LOG` shows more, the libraries' included.
pub fn start() {
    let filter = env_logger::Env::default().default_filter_or("off,snowhill=info");
    env_logger::Builder::from_env(filter)
        .format(|line, record| match record.level() {
            log::Level::Error => writeln!(line, "error: {}", record.args()),
            log::Level::Warn => writeln!(line, "warning: {}", record.args()),
            _ => writeln!(line, "{}", record.args()),
        })
        .target(env_logger::Target::Pipe(Box::new(Tee)))
        .try_init()
        .ok();
}

/// From now on, also keeps messages in the log file.
pub fn keep_log() {
    if let Some(path) = log_path() {
        LOG_FILE.get_or_init(|| path);
    }
}

pub fn log_path() -> Option<PathBuf> {
    Some(state_folder()?.join("snowhill.log"))
}

/// Why the log cannot be written, if that shows without writing to it.
pub fn log_trouble() -> Option<String> {
    let path = log_path()?;
    let trial = match path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok())? {
        log if log == path => File::options().append(true).open(log),
        folder => tempfile::tempfile_in(folder),
    };
    trial.err().map(|error| unwritable(&path, &error.kind().into()))
}

fn unwritable(log: &Path, error: &io::Error) -> String {
    format!("cannot write the log {}: {error}", log.display())
}

/// Says which landscape a screen now shows, and remembers it unless it only stands before a slide.
pub fn landscape_shown(name: &LandscapeName, is_slide: bool) {
    log::info!("seed {name}");
    // No seed has a tab in it.
    let place = name.other_place().map(|place| format!("\t{}", place.name())).unwrap_or_default();
    // The list is a convenience, and a home that cannot be written must not trouble the saver.
    if let Some(path) = seeds_path().filter(|_| !is_slide) {
        append(&path, format!("{}{place}\n", name.seed).as_bytes()).ok();
    }
}

/// The last landscapes shown, oldest first, each with its time.
pub fn recent_landscapes() -> Vec<(String, LandscapeName)> {
    let mut landscapes = landscapes();
    landscapes.split_off(landscapes.len().saturating_sub(SEEDS_LISTED))
}

/// The last different landscapes shown, oldest first.
pub fn recent_names() -> Vec<LandscapeName> {
    let mut names = Vec::new();
    for (_, name) in landscapes().into_iter().rev() {
        if names.len() < SEEDS_LISTED && !names.contains(&name) {
            names.insert(0, name);
        }
    }
    names
}

fn landscapes() -> Vec<(String, LandscapeName)> {
    let halves = seeds_path().into_iter().flat_map(|path| [set_aside(&path), path]);
    let text: String = halves.filter_map(|path| files::read_text(&path, 1).ok()).collect();
    text.lines().filter_map(landscape_in).collect()
}

fn landscape_in(line: &str) -> Option<(String, LandscapeName)> {
    let (time, name) = line.split_once(' ')?;
    let (seed, place) = name.split_once('\t').unwrap_or((name, ""));
    let own = LandscapeName::of(Seed::parse(seed).ok()?);
    Some((time.to_owned(), LandscapeName { place: Place::named(place).unwrap_or(own.place), ..own }))
}

fn seeds_path() -> Option<PathBuf> {
    Some(state_folder()?.join("seeds.txt"))
}

pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("snowhill"))
}

fn timestamp() -> String {
    // The formatter panics on a clock set before 1970 or after 9999.
    let latest = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(253_000_000_000);
    humantime::format_rfc3339_seconds(SystemTime::now().clamp(SystemTime::UNIX_EPOCH, latest)).to_string()
}

struct Tee;

impl Write for Tee {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        // There is nowhere left to report a failure to report.
        io::stderr().write_all(message).ok();
        if let Some(Err(trouble)) =
            LOG_FILE.get().map(|path| append(path, message).map_err(|why| unwritable(path, &why)))
        {
            static SAID: Once = Once::new();
            SAID.call_once(|| drop(writeln!(io::stderr(), "warning: {trouble}")));
        }
        Ok(message.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opens the file each time, as one saver for each monitor may share it.
fn append(path: &Path, message: &[u8]) -> io::Result<()> {
    fs::create_dir_all(files::folder_of(path))?;
    if path.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_LOG) {
        fs::rename(path, set_aside(path))?;
    }
    File::options().create(true).append(true).open(path)?.write_all(&[timestamp().as_bytes(), b" ", message].concat())
}

fn set_aside(path: &Path) -> PathBuf {
    path.with_added_extension("old")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_stays_bounded_and_keeps_the_newest_lines() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("snowhill.log");
        for line in 0..2000 {
            append(&path, format!("{line:1000}\n").as_bytes()).unwrap();
        }
        let total: u64 = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
        assert!(total < 2 * LARGEST_LOG + 4096);
        assert!(fs::read_to_string(path).unwrap().ends_with(" 1999\n"));
    }
}
