//! The vista: the land, painted slowly. It is prepared on a thread of its own, which hands back a queue of jobs.
//!
//! The jobs survey the ground and map its shadows, and then take samples of the picture in upright strips. A strip is
//! all that a pixel's ground and its reflection need, and it keeps each job short and its textures small.

mod cards;
mod commission;
mod country;
mod darkroom;
mod maps;
mod mist;
mod sample;
pub(super) mod shaders;
mod strips;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};
use std::thread::JoinHandle;

use anyhow::{anyhow, ensure};
#[cfg(test)]
pub(super) use {
    cards::ModelLook,
    country::Country,
    sample::{LampLight, Sample},
};

pub use self::commission::{Commission, Pace};
use self::darkroom::Darkroom;
pub use self::maps::Maps;
use self::strips::Strips;
use super::painting::{Job, Painting};

/// A draft has this share of the screen's rows, but no more than of a screen 1080 high, and this many samples.
const FIRST_DRAFT: (f32, u32) = (0.25, 3);
/// The same, when someone is waiting to see a new colour.
const QUICK_DRAFT: (f32, u32) = (0.17, 2);
/// The picture is shown after this many samples, and again when it has them all.
const FIRST_SAMPLES: u32 = 4;
const SAMPLES_IN_SOFTWARE: u32 = 10;
const SAMPLES_IN_HARDWARE: u32 = 34;

type Prepared = (Arc<Maps>, Vec<Job>);

pub struct Preparation {
    thread: JoinHandle<anyhow::Result<Prepared>>,
    _interest: Interest,
}

/// Dropping it tells the thread that its work is no longer wanted.
struct Interest(Arc<AtomicBool>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl Preparation {
    /// `earlier` are the maps of another painting, if they suit this one.
    pub fn start(commission: Commission, earlier: Option<Arc<Maps>>) -> anyhow::Result<Self> {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let interest = Interest(is_wanted.clone());
        let prepare = move || {
            // Dragging a window's edge asks for a landscape at every size. In turn, all but the last are skipped.
            let _turn = (commission.pace == Pace::InStages)
                .then(|| commission.gpu.slow_work.lock().unwrap_or_else(PoisonError::into_inner));
            let carry_on = || {
                ensure!(is_wanted.load(Ordering::Relaxed), "the landscape is no longer wanted");
                Ok(())
            };
            commission.gpu.attempt(|| plan(&commission, earlier.as_ref(), &carry_on))
        };
        Ok(Self { thread: std::thread::Builder::new().name("land".into()).spawn(prepare)?, _interest: interest })
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn wait(self) -> anyhow::Result<Prepared> {
        self.thread.join().unwrap_or_else(|_| Err(anyhow!("the graphics driver failed")))
    }
}

fn plan(
    commission: &Commission,
    earlier: Option<&Arc<Maps>>,
    carry_on: &dyn Fn() -> anyhow::Result<()>,
) -> anyhow::Result<Prepared> {
    carry_on()?;
    let (maps, mut jobs) = match earlier {
        Some(maps) => (maps.clone(), Vec::new()),
        None => Maps::prepare(commission, carry_on)?,
    };
    let size = commission.subject.size;
    let all_samples = if commission.gpu.is_software() { SAMPLES_IN_SOFTWARE } else { SAMPLES_IN_HARDWARE };
    let (share, draft_samples) = if earlier.is_some() { QUICK_DRAFT } else { FIRST_DRAFT };
    let draft_size = size.scaled(share * (1080.0 / size.height as f32).min(1.0));
    let rounds = match commission.pace {
        Pace::InStages => vec![(draft_size, vec![draft_samples]), (size, vec![FIRST_SAMPLES, all_samples])],
        Pace::AtOnce => vec![(size, vec![all_samples])],
    };
    let painting = Painting::new(&commission.gpu, size);
    for (size, showings) in rounds {
        carry_on()?;
        let mist = mist::map(commission, &maps, size, &mut jobs);
        let strips = Strips::new(commission, &maps, &mist, size);
        let darkroom = Darkroom::new(commission, &maps, &mist, &strips, &painting);
        jobs.extend(strips.rehearsals().filter(|_| earlier.is_none()));
        let mut taken = 0;
        for samples in showings {
            jobs.extend((taken..samples).flat_map(|sample| strips.jobs(sample)));
            jobs.extend(darkroom.jobs(&commission.gpu));
            jobs.push(painting.hang_in(&commission.shown));
            taken = samples;
        }
    }
    Ok((maps, jobs))
}
