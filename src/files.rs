//! Reading and writing the user's files: bounded reads, any text encoding, atomic writes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const MEBIBYTE: u64 = 1 << 20;
/// No text file that snowhill changes may be larger.
pub const LARGEST_TEXT_MIB: u64 = 4;

/// What tells that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    modified: std::time::SystemTime,
    length: u64,
    /// Another file may be put in its place with the same time, as by `cp -p` or from Nix's store.
    #[cfg(unix)]
    identity: (u64, i64, i64),
}

impl Stamp {
    /// None if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = path.metadata().ok()?;
        Some(Self {
            modified: file.modified().ok()?,
            length: file.len(),
            #[cfg(unix)]
            identity: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

/// Reads an ordinary file of at most `limit_mib` mebibytes. A pipe or a device might never end, so it is refused.
pub fn read(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is a device or a pipe, not an ordinary file"));
    }
    if metadata.len() > limit_mib * MEBIBYTE {
        return Err(io::Error::other(format!("it is larger than the limit of {limit_mib} MiB")));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit_mib * MEBIBYTE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads text saved as UTF-8, UTF-16 or Latin-1, with any line ends, and returns it with `\n` ends.
pub fn read_text(path: &Path, limit_mib: u64) -> io::Result<String> {
    let text = decode(&read(path, limit_mib)?);
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => bytes
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&latin1| char::from(latin1))))
            .collect(),
    }
}

/// Replaces a text file in one step, with the line ends that it had. Its folder is made if need be.
pub fn write_text(path: &Path, text: &str) -> io::Result<()> {
    let has_returns = match read(path, LARGEST_TEXT_MIB) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => false,
        bytes => bytes?.contains(&b'\r'),
    };
    fs::create_dir_all(folder_of(path))?;
    write_atomically(path, text.replace('\n', if has_returns { "\r\n" } else { "\n" }).as_bytes())
}

/// Replaces a file in one step, so that a failure leaves the old one whole. A link keeps pointing at it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(mut replacement) = Replacement::begin(path)? else { return fs::write(path, bytes) };
    replacement.staged.write_all(bytes)?;
    replacement.commit()
}

/// A new file beside the one that it is to replace. It is removed if it is dropped.
pub struct Replacement {
    pub staged: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    /// None for a device or a pipe, which has to be written to, as renaming would replace the thing itself.
    pub fn begin(path: &Path) -> io::Result<Option<Self>> {
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => return Ok(None),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Err(error),
            _ => {}
        }
        let path = behind_links(path);
        Ok(Some(Self { staged: stage_beside(&path)?, path }))
    }

    pub fn commit(self) -> io::Result<()> {
        self.staged.as_file().sync_all()?;
        if let Ok(existing) = fs::metadata(&self.path) {
            self.staged.as_file().set_permissions(existing.permissions())?;
        }
        self.staged.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// The file that a path leads to, even if a link points at one that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes a new file in one step, and fails with `AlreadyExists` rather than replace one.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut staged = stage_beside(path)?;
    staged.write_all(bytes).and_then(|()| staged.as_file().sync_all())?;
    staged.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

fn stage_beside(path: &Path) -> io::Result<NamedTempFile> {
    // `make_in` leaves the permissions to the umask, where the default would make the file private.
    tempfile::Builder::new().prefix(".snowhill").make_in(folder_of(path), |name| File::create_new(name))
}

/// The folder that holds a file; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Resolves a path as the user wrote it: `~` is their home, and a relative one starts in `base`.
pub fn resolve(written: &Path, base: &Path) -> PathBuf {
    let path = match (written.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => base.join(written),
    };
    std::path::absolute(&path).unwrap_or(path)
}
