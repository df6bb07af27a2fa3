//! The order in which a vista's samples are taken and shown.

use std::sync::Arc;

use super::accumulation::{Accumulation, Sampling};
use super::post_process::PostProcess;
use super::strips::Strips;
use super::{Maps, VistaSources, forecast, mist};
use crate::clock::Timing;
use crate::geometry::Viewport;
use crate::gpu::copy_whole;
use crate::render::painting::{Detail, Job, Stage};

/// A draft has this share of the screen's rows, but no more than of a screen this high.
const DRAFT_SCALE: f32 = 0.2;
const DRAFT_SCREEN_ROWS: f32 = 1080.0;
const DRAFT_SAMPLES: u32 = 2;
/// The picture is shown after this many samples, and again when it has them all.
const FIRST_SAMPLES: u32 = 4;
/// A draft is not worth showing if the picture follows within this many jobs.
const SHORT_WAIT: usize = 100;

pub fn add_jobs(vista: &VistaSources, maps: &Arc<Maps>, jobs: &mut Vec<Job>) {
    let VistaSources { subject, timing, .. } = vista;
    let (full, mut mist_jobs) = (Accumulation::for_painting(&vista.gpu, &vista.unfinished), Vec::new());
    let strips = strips_of(vista, maps, &full, &mut mist_jobs);
    let first_samples = strips.jobs(0..FIRST_SAMPLES);
    let show = |strips: &Strips, mean: &Accumulation, detail: Detail| {
        let post_processing = PostProcess::new(vista, maps, &strips.mist, mean).jobs(&vista.gpu);
        post_processing.chain([vista.unfinished.show_in(&vista.shown, detail)])
    };

    if *timing == Timing::Live {
        let scale = DRAFT_SCALE * (DRAFT_SCREEN_ROWS / subject.size.height as f32).min(1.0);
        let size: Viewport = subject.size.scaled(scale);
        let draft = Accumulation::new(&vista.gpu, size);
        let draft_strips = strips_of(vista, maps, &draft, jobs);
        let earlier = maps.last_sampling();
        jobs.extend(draft_strips.rehearsals().filter(|_| earlier.is_none()));
        jobs.extend(draft_strips.jobs(0..DRAFT_SAMPLES));
        match earlier {
            Some(earlier) => {
                jobs.extend(earlier.relight(&vista.gpu, &draft, &full));
                jobs.extend(show(&draft_strips, &full, Detail::Sharp));
            }
            None if first_samples.len() > SHORT_WAIT => jobs.extend(show(&draft_strips, &draft, Detail::Draft)),
            None => {}
        }
        jobs.extend(mist_jobs.into_iter().chain(first_samples).chain(show(&strips, &full, Detail::Sharp)));
        let (maps, sampling) = (maps.clone(), Sampling { draft, full: full.clone() });
        jobs.push(Job::new(Stage::Maps, move |_, _| maps.keep_sampling(sampling)));
    } else {
        jobs.extend(mist_jobs.into_iter().chain(first_samples));
    }
    jobs.extend(strips.jobs(FIRST_SAMPLES..subject.samples_now()));
    jobs.extend(show(&strips, &full, Detail::Sharp));
}

/// The jobs for the next painting of a first snow, which is at `light.until`. `earlier` is at the stage before it.
/// Only those from the first of `Stage::PostProcess` on touch the unfinished painting or the forecasts.
pub fn next_stage(earlier: &VistaSources, maps: &Arc<Maps>, forecasts: &wgpu::Texture) -> Vec<Job> {
    let vista = &earlier.at_stage(earlier.subject.light.until, 1.0);
    let (mean, mut jobs) = (Accumulation::new(&vista.gpu, vista.subject.size), maps.restage(vista));
    let strips = strips_of(vista, maps, &mean, &mut jobs);
    // In the same two batches as a winter that is painted alone, to end in the very same picture.
    jobs.extend(
        [0..FIRST_SAMPLES, FIRST_SAMPLES..vista.subject.samples_now()]
            .into_iter()
            .flat_map(|samples| strips.jobs(samples)),
    );
    let (fresh, forecasts) = (vista.gpu.canvas("forecasts", vista.subject.size, forecasts.format()), forecasts.clone());
    jobs.extend(forecast::jobs(earlier, maps, &fresh));
    jobs.push(Job::new(Stage::PostProcess, move |_, encoder| copy_whole(encoder, &fresh, &forecasts)));
    jobs.extend(PostProcess::new(vista, maps, &strips.mist, &mean).jobs(&vista.gpu));
    jobs.push(Job::new(Stage::Handover, |_, _| ()));
    jobs
}

/// It adds the jobs that paint their mist.
fn strips_of(vista: &VistaSources, maps: &Arc<Maps>, mean: &Accumulation, jobs: &mut Vec<Job>) -> Arc<Strips> {
    Strips::new(vista, maps, mist::map(vista, maps, mean.size(), jobs), mean)
}
