//! Saves a picture or a film of the scene, on a thread and a device of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use anyhow::{Context, ensure};

use crate::clock::TICKS_PER_SECOND;
use crate::files;
use crate::film::{Encoder, FilmSpec, Footage, Format, FrameMoment, Shoot};
use crate::geometry::Viewport;
use crate::gpu::Drivers;
use crate::host::offscreen;
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

/// By then some snow lies on the scenery.
const START: u64 = 20 * TICKS_PER_SECOND;
const FILM_FPS: u32 = 25;
const FILM_FRAMES: u32 = 10 * FILM_FPS;
const LONGEST_FILM_SIDE: u32 = 1920;

/// Dropping it stops the work, and leaves no half-made file.
pub struct Export {
    pub path: PathBuf,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<anyhow::Result<()>>>,
}

#[derive(Default)]
struct Shared {
    frames_done: AtomicU32,
    is_stopped: AtomicBool,
}

impl Export {
    /// The file's ending chooses the format.
    pub fn start(path: PathBuf, loaded: LoadedConfig, name: LandscapeName, size: Viewport) -> std::io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let (own_path, own) = (path.clone(), shared.clone());
        let work = move || save(&own_path, loaded, &name, size, &own);
        Ok(Self { path, shared, thread: Some(std::thread::Builder::new().name("export".into()).spawn(work)?) })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.shared.frames_done.load(Ordering::Relaxed) as f32 / FILM_FRAMES as f32
    }

    /// None until it has ended.
    pub fn outcome(&mut self) -> Option<anyhow::Result<()>> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?.join();
        let outcome = ended.unwrap_or_else(|_| Err(anyhow::anyhow!("the work broke off")));
        Some(outcome.with_context(|| format!("cannot save {}", self.path.display())))
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.shared.is_stopped.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn save(
    path: &Path,
    mut loaded: LoadedConfig,
    name: &LandscapeName,
    screen: Viewport,
    shared: &Shared,
) -> anyhow::Result<()> {
    let format = Format::of(path).map_err(anyhow::Error::msg)?;
    let size = if format.film().is_some() { film_size(screen) } else { screen };
    let start = |film| {
        Encoder::start(FilmSpec { film, size, fps: FILM_FPS.into(), has_alpha: false, is_loop: true }, Some(path))
    };
    let encoder = format.film().map(start).transpose()?;
    // A bird or a fox could not get back to where it started.
    loaded.config.scene.creatures &= encoder.is_none();

    let gpu = Drivers::default().open(loaded.config.display.adapter.as_deref())?;
    let mut footage =
        Footage::new(offscreen::inputs(&gpu, loaded, size.within(gpu.longest_texture_side())), name, Shoot::Landscape);
    footage.run_to(START, |_, _| {})?;
    let Some(mut encoder) = encoder else {
        let picture = footage.frame(FrameMoment::after(START as f64))?;
        return Ok(files::write_atomically(path, &format.encode(&picture)?)?);
    };
    let ticks_to = |frame: u32| f64::from(frame) * TICKS_PER_SECOND as f64 / f64::from(FILM_FPS);
    footage.begin_loop(ticks_to(FILM_FRAMES) as u64, || {})?;
    for frame in 0..FILM_FRAMES {
        ensure!(!shared.is_stopped.load(Ordering::Relaxed), "it was stopped");
        encoder.write(footage.frame(FrameMoment::after(START as f64 + ticks_to(frame)))?.as_bytes())?;
        shared.frames_done.store(frame + 1, Ordering::Relaxed);
    }
    encoder.finish()
}

/// Players need even sides.
fn film_size(screen: Viewport) -> Viewport {
    let Viewport { width, height } = screen.within(LONGEST_FILM_SIDE);
    Viewport::new(width.next_multiple_of(2), height.next_multiple_of(2))
}
