//! The user's `ffmpeg`, which is handed frames on a pipe.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Film;
use crate::files::Replacement;
use crate::geometry::Viewport;

const INSTALL: &str = if cfg!(windows) {
    "winget install ffmpeg"
} else if cfg!(target_os = "macos") {
    "brew install ffmpeg"
} else {
    "sudo apt install ffmpeg, on Debian and Ubuntu"
};
/// Frames are sRGB. Left to itself ffmpeg converts them by the matrix of old television, and tags nothing.
const TO_VIDEO: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// A palette from all frames would keep them all in memory, and one for each would flicker.
const TO_PALETTE: &str =
    "split[first][all];[first]trim=end_frame=1,palettegen[palette];[all][palette]paletteuse=dither=bayer:bayer_scale=4";
const POLLING: Duration = Duration::from_millis(20);
const LONGEST_COMPLAINT: u64 = 1000;

pub struct Encoder {
    /// Shared with the thread that waits for Ctrl+C.
    process: Arc<Mutex<Child>>,
    frames: Option<ChildStdin>,
    complaints: File,
    replacement: Option<Replacement>,
}

impl Encoder {
    /// Without a path the film goes to standard output. It fails here, before any work, if ffmpeg cannot make one.
    pub fn start(film: Film, size: Viewport, fps: f64, has_alpha: bool, path: Option<&Path>) -> anyhow::Result<Self> {
        let command = |size: Viewport, is_seekable: bool| command(film, size, fps, has_alpha, is_seekable);
        let mut trial = Self::spawn(command(Viewport::new(2, 2), false).arg("pipe:1").stdout(Stdio::null()), None)?;
        trial.write(&vec![0; if has_alpha { 16 } else { 12 }]).and_then(|()| trial.finish())?;

        let replacement = path.map(Replacement::begin).transpose()?.flatten();
        let mut command = command(size, replacement.is_some());
        match (&replacement, path) {
            // With that in front, no name is taken for an option or a protocol.
            (Some(new), _) => command.arg(OsString::from_iter(["file:".as_ref(), new.staged.path().as_os_str()])),
            (None, Some(device)) => command.arg("pipe:1").stdout(File::options().write(true).open(device)?),
            (None, None) => command.arg("pipe:1"),
        };
        let staged = replacement.as_ref().map(|new| new.staged.path().to_owned());
        let encoder = Self::spawn(&mut command, replacement)?;
        tidy_up_on_signal(encoder.process.clone(), staged)?;
        Ok(encoder)
    }

    fn spawn(command: &mut Command, replacement: Option<Replacement>) -> anyhow::Result<Self> {
        let complaints = tempfile::tempfile().context("cannot make a temporary file")?;
        let mut process = command.stdin(Stdio::piped()).stderr(complaints.try_clone()?).spawn().map_err(|error| {
            match error.kind() {
                io::ErrorKind::NotFound => {
                    anyhow!("films need ffmpeg, which is not on the PATH. To install it: {INSTALL}")
                }
                _ => anyhow!("cannot start ffmpeg: {error}"),
            }
        })?;
        Ok(Self { frames: process.stdin.take(), process: Arc::new(Mutex::new(process)), complaints, replacement })
    }

    pub fn write(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        match self.frames.as_mut().map(|frames| frames.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(anyhow!("ffmpeg stopped before the last frame"))),
        }
    }

    /// Only now is an older file replaced.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.wait()?;
        Ok(self.replacement.take().map_or(Ok(()), Replacement::commit)?)
    }

    fn wait(&mut self) -> anyhow::Result<()> {
        self.frames = None;
        let status = loop {
            let status = lock(&self.process).try_wait()?;
            match status {
                Some(status) => break status,
                None => std::thread::sleep(POLLING),
            }
        };
        let mut complaint = Vec::new();
        self.complaints
            .rewind()
            .and_then(|()| (&self.complaints).take(LONGEST_COMPLAINT).read_to_end(&mut complaint))?;
        let complaint = String::from_utf8_lossy(&complaint).split_whitespace().collect::<Vec<_>>().join(" ");
        if !status.success() {
            bail!("ffmpeg failed ({status}): {complaint}");
        }
        Ok(())
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        end(&mut lock(&self.process));
    }
}

fn command(film: Film, Viewport { width, height }: Viewport, fps: f64, has_alpha: bool, is_seekable: bool) -> Command {
    let (drawn, stored) = if has_alpha { ("rgba", "yuva420p") } else { ("rgb24", "yuv420p") };
    let input = format!("-f rawvideo -pixel_format {drawn} -video_size {width}x{height} -framerate {fps} -i pipe:0");
    let video = format!("-vf {TO_VIDEO},format={stored} {TAGS}");
    let index = if is_seekable { "+faststart" } else { "+frag_keyframe+empty_moov" };
    let output = match film {
        Film::Mp4 => format!("{video} -c:v libx264 -profile:v high -crf 18 -movflags {index} -f mp4"),
        Film::Webm => format!("{video} -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm"),
        Film::Gif => format!("-vf {TO_PALETTE} -loop 0 -f gif"),
    };
    let mut command = Command::new("ffmpeg");
    // Without -xerror it ends well even if the end of the file could not be written.
    command.args(format!("-nostdin -hide_banner -loglevel error -xerror -y {input} {output}").split(' '));
    // Ctrl+C must not reach it, or it would finish a shorter film.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// Painting cannot be interrupted, so another thread clears up and then lets the signal take its course.
fn tidy_up_on_signal(process: Arc<Mutex<Child>>, staged: Option<PathBuf>) -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    let watch = move || {
        while received.load(Ordering::SeqCst) == 0 {
            std::thread::sleep(POLLING);
        }
        // The lock keeps the other thread from reporting this as ffmpeg's failure.
        let mut process = lock(&process);
        end(&mut process);
        staged.map(std::fs::remove_file);
        signal_hook::low_level::emulate_default_handler(received.load(Ordering::SeqCst) as i32).ok();
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

fn lock(process: &Mutex<Child>) -> MutexGuard<'_, Child> {
    process.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end(process: &mut Child) {
    process.kill().and_then(|()| process.wait()).ok();
}
