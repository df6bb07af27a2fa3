//! Runs the user's `ffmpeg`, and clears up after it when a signal ends the program.

use std::ffi::c_int;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{anyhow, bail};
use signal_hook::consts::{SIGINT, SIGTERM};

const INSTALL: &str = if cfg!(windows) {
    "winget install ffmpeg"
} else if cfg!(target_os = "macos") {
    "brew install ffmpeg"
} else {
    "sudo apt install ffmpeg, on Debian and Ubuntu"
};
const POLLING: Duration = Duration::from_millis(20);
const LONGEST_COMPLAINT: u64 = 1000;

/// What a signal must not leave behind.
static LITTER: Mutex<Litter> = Mutex::new(Litter { process: Weak::new(), paths: Vec::new() });

struct Litter {
    process: Weak<Mutex<Child>>,
    paths: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("films need ffmpeg, which is not on the PATH. To install it: {INSTALL}")]
pub struct Missing;

pub struct Ffmpeg {
    /// Shared with the thread that waits for a signal.
    process: Arc<Mutex<Child>>,
    input: Option<ChildStdin>,
    /// They come through a pipe, as the disk may be the very thing that is full.
    complaints: Option<JoinHandle<String>>,
}

impl Ffmpeg {
    /// With these arguments, split at spaces.
    pub fn command(arguments: &str) -> Command {
        let mut command = Command::new("ffmpeg");
        // Without -xerror it ends well even if the end of the file could not be written.
        command.args(["-nostdin", "-hide_banner", "-loglevel", "error", "-xerror", "-y"]).args(arguments.split(' '));
        // Ctrl+C must not reach it, or it would finish a shorter film.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }

    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(|error| {
            if error.kind() == io::ErrorKind::NotFound {
                Missing.into()
            } else {
                anyhow!("cannot start ffmpeg: {error}")
            }
        })?;
        let listen = |pipe| std::thread::Builder::new().name("ffmpeg".into()).spawn(|| complaint_in(pipe));
        let (input, complaints) = (process.stdin.take(), process.stderr.take().map(listen).transpose()?);
        let process = Arc::new(Mutex::new(process));
        lock(&LITTER).process = Arc::downgrade(&process);
        Ok(Self { process, input, complaints })
    }

    pub fn write(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        match self.input.as_mut().map(|input| input.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(anyhow!("ffmpeg stopped before the last frame"))),
        }
    }

    pub fn wait(&mut self) -> anyhow::Result<()> {
        self.input = None;
        let status = loop {
            let status = lock(&self.process).try_wait()?;
            match status {
                Some(status) => break status,
                None => std::thread::sleep(POLLING),
            }
        };
        if !status.success() {
            let complaint = self.complaints.take().and_then(|listener| listener.join().ok()).unwrap_or_default();
            bail!("ffmpeg failed ({status}): {complaint}");
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        end(&mut lock(&self.process));
    }
}

fn complaint_in(mut pipe: impl Read) -> String {
    let mut start = Vec::new();
    pipe.by_ref()
        .take(LONGEST_COMPLAINT)
        .read_to_end(&mut start)
        .and_then(|_| io::copy(&mut pipe, &mut io::sink()))
        .ok();
    String::from_utf8_lossy(&start).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A file or a folder. Painting cannot be interrupted, so another thread removes it and then lets the signal take its course.
pub fn remove_on_signal(path: PathBuf) {
    static WATCH: Once = Once::new();
    lock(&LITTER).paths.push(path);
    WATCH.call_once(|| {
        if let Err(error) = watch_for_signals() {
            log::warn!("an interruption may leave a temporary file: {error}");
        }
    });
}

fn watch_for_signals() -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    let watch = move || {
        while received.load(Ordering::SeqCst) == 0 {
            std::thread::sleep(POLLING);
        }
        // The locks keep the other thread from reporting this as ffmpeg's failure.
        let litter = lock(&LITTER);
        let process = litter.process.upgrade();
        let mut process = process.as_deref().map(lock);
        process.iter_mut().for_each(|process| end(process));
        for path in &litter.paths {
            std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)).ok();
        }
        signal_hook::low_level::emulate_default_handler(received.load(Ordering::SeqCst) as c_int).ok();
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

/// SIGHUP, unless `nohup` has asked for the film to go on without its terminal.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the present one.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end(process: &mut Child) {
    process.kill().and_then(|()| process.wait()).ok();
}
