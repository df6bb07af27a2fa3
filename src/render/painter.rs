//! Paints a subject, one small job at a time: first the plain sky and hill, and then the land. It never waits.

use std::collections::VecDeque;
use std::sync::Arc;

use super::painting::{Detail, Job, Painting, Stage};
use super::plain;
use super::shaders::HALF_FORMAT;
use super::subject::{Subject, Uniforms};
use super::transition::Transition;
use super::vista::{Maps, Preparation, VistaSources};
use crate::clock::Timing;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::scene::land::baked::LandMaker;
use crate::workers::Workers;

const GRAIN_SIDE: u32 = 1024;

pub struct Painter {
    gpu: Gpu,
    pub(super) subject: Subject,
    pub(super) uniforms: Uniforms,
    pub(super) shown: Painting,
    /// The noise of `shaders/shared/grain.wgsl`, once the land is on show.
    pub(super) grain: wgpu::Texture,
    /// Of the painting on show, once there is one.
    revision: Option<Revision>,
    progress: Progress,
    jobs: VecDeque<Job>,
    /// None once the land's jobs have been queued, or if there is no land.
    preparation: Option<Preparation>,
    /// Kept so that other colours can be painted quickly.
    maps: Option<Arc<Maps>>,
    keeps_maps: bool,
    /// While the land snows in.
    pub(super) transition: Option<Transition>,
    /// Whether it paints the stages of a first snow before they are asked for.
    looks_ahead: bool,
}

/// How far a painter has come with its first painting of a subject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    /// What is on show, if anything, lacks this subject's land.
    Starting,
    /// The land shows, at least in draft.
    Presentable,
    /// It is done. Any jobs are for a later stage of a first snow.
    Complete,
}

/// One of the paintings that a painter puts on show in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    number: u32,
    pub detail: Detail,
}

impl Painter {
    /// `snowed` is how far a first snow has come.
    pub fn new(gpu: &Gpu, subject: Subject, snowed: f32, timing: Timing) -> Self {
        Self::start(gpu, subject, snowed, timing, None, None)
    }

    /// Starts on another subject. If only colours have changed, the old painting stays on show until it is relit.
    pub fn change_to(&mut self, subject: Subject, snowed: f32, timing: Timing) {
        if subject == self.subject {
            return;
        }
        let has_same_land = subject.layout == self.subject.layout && subject.size == self.subject.size;
        let maps = self.maps.take().filter(|maps| has_same_land && maps.suit(&subject));
        // Half way through a first snow, what is on show is no one painting.
        let on_show = self
            .revision
            .filter(|_| self.transition.is_none() && maps.as_ref().is_some_and(|maps| maps.last_sampling().is_some()));
        *self = Self::start(
            &self.gpu,
            subject,
            snowed,
            timing,
            maps,
            on_show.map(|revision| (self.shown.clone(), revision)),
        );
    }

    fn start(
        gpu: &Gpu,
        subject: Subject,
        snowed: f32,
        timing: Timing,
        maps: Option<Arc<Maps>>,
        on_show: Option<(Painting, Revision)>,
    ) -> Self {
        // Someone who is watching is shown the very stage. All else starts from a fixed one, and so repeats exactly.
        let first_stage = |(stages, _): (&[f32], _)| match timing {
            Timing::Live => snowed,
            Timing::Exact => stages.iter().copied().rfind(|&stage| stage <= snowed).unwrap_or_default(),
        };
        let first =
            subject.passing.map_or_else(|| subject.clone(), |passing| subject.at_stage(first_stage(passing), 1.0));
        let (size, uniforms) = (subject.size, Uniforms::new(gpu, &first));
        let grain_side = if subject.layout.is_some() { GRAIN_SIDE } else { 1 };
        let new_grain = || gpu.filled_canvas("grain", Viewport::new(grain_side, grain_side), HALF_FORMAT, &[0; 8]);
        let grain = maps.as_ref().map_or_else(new_grain, |maps| maps.grain());
        let (shown, revision) = on_show.unzip();
        let shown = shown.unwrap_or_else(|| Painting::new(gpu, size));
        // What someone is watching must not be seen half done.
        let is_hidden = timing == Timing::Live && subject.layout.is_some();
        let unfinished = if is_hidden || subject.passing.is_some() { Painting::new(gpu, size) } else { shown.clone() };

        let (photo, mut jobs) = (subject.upload_photo(gpu), VecDeque::new());
        if revision.is_none() && (is_hidden || subject.layout.is_none()) {
            jobs.extend(plain::jobs(gpu, &subject, &uniforms, photo.as_ref(), &shown));
            jobs.push_back(shown.show_in(&shown, Detail::Plain));
        }
        let vista = subject.layout.clone().map(|layout| {
            let (uniforms, shown, grain) = (uniforms.clone(), shown.clone(), grain.clone());
            VistaSources { gpu: gpu.clone(), subject: first, layout, uniforms, photo, unfinished, shown, grain, timing }
        });
        let transition =
            vista.clone().zip(subject.passing).map(|(vista, (stages, _))| Transition::new(vista, stages, snowed));
        let preparation = vista.map(|vista| Preparation::new(vista, maps.clone()));
        Self {
            gpu: gpu.clone(),
            subject,
            uniforms,
            shown,
            grain,
            revision,
            progress: Progress::Starting,
            jobs,
            preparation,
            maps,
            keeps_maps: true,
            transition,
            looks_ahead: timing == Timing::Live,
        }
    }

    pub fn is_presentable(&self) -> bool {
        self.progress >= Progress::Presentable
    }

    /// Whether nothing waits for it. It may still be painting a later stage of a first snow.
    pub fn is_finished(&self) -> bool {
        let is_complete = self.progress == Progress::Complete || self.is_idle();
        is_complete && !self.transition.as_ref().is_some_and(|transition| transition.is_waiting(self.looks_ahead))
    }

    /// Whether `paint` has anything to do for now.
    pub fn has_work(&self) -> bool {
        let is_due = |transition: &Transition| {
            self.preparation.is_some() || transition.is_due(self.jobs.front().map(|job| job.stage), self.jobs.len())
        };
        !self.is_finished() || (self.looks_ahead && self.transition.as_ref().is_some_and(is_due))
    }

    fn is_idle(&self) -> bool {
        self.jobs.is_empty() && self.preparation.is_none()
    }

    /// From now on it paints each stage of a first snow ahead of need.
    pub fn look_ahead(&mut self) {
        self.looks_ahead = true;
    }

    /// The stage at which the snow has to wait for it. One that does not look ahead is waited for when it is drawn.
    pub fn reach(&self) -> f32 {
        self.transition.as_ref().filter(|_| self.looks_ahead).map_or(1.0, Transition::reach)
    }

    pub fn follow_snow(&mut self, snowed: f32) {
        self.transition.iter_mut().for_each(|transition| transition.follow(snowed));
    }

    /// Frees the memory that only a change of colours would use, as soon as this painting is done with it.
    pub fn drop_maps(&mut self) {
        (self.maps, self.keeps_maps) = (None, false);
    }

    pub fn revision(&self) -> Option<Revision> {
        self.revision
    }

    /// Paints just enough for there to be something to show, and gives the revision on show.
    pub fn prime(&mut self) -> Revision {
        while self.revision.is_none()
            && let Some(job) = self.jobs.pop_front()
        {
            self.run(job);
        }
        self.revision.unwrap_or(Revision { number: 0, detail: Detail::Plain })
    }

    /// Takes the next step, and names its stage. None if it is finished, or has to wait for the workers.
    /// An error means that this adapter cannot paint the land.
    pub fn paint(&mut self, workers: &Workers, land_maker: Option<&LandMaker>) -> anyhow::Result<Option<Stage>> {
        if !self.has_work() {
            return Ok(None);
        }
        if self.transition.as_ref().is_some_and(Transition::is_spent) {
            return Ok(Some(self.move_on()));
        }
        if self.is_idle() {
            self.progress = Progress::Complete;
            self.preparation = self.transition.as_ref().and_then(|transition| transition.prepare_next(workers));
        }
        if let Some(preparation) = &mut self.preparation
            && let Some((maps, jobs)) = preparation.advance(workers, land_maker)?
        {
            if let Some(transition) = &mut self.transition {
                (transition.maps, transition.jobs) = (Some(maps.clone()), jobs.len());
            }
            self.jobs.extend(jobs);
            (self.maps, self.preparation) = (self.keeps_maps.then_some(maps), None);
            return Ok(Some(Stage::Land));
        }
        let Some(job) = self.jobs.pop_front() else { return Ok(None) };
        match job.stage {
            // Without the plain painting there would be nothing to show, so a failure there is the device's.
            Stage::Plain => Ok(Some(self.run(job))),
            _ => self.gpu.clone().attempt(|| Ok(Some(self.run(job)))),
        }
    }

    /// For tests that need all that a painting holds, and not its picture.
    #[cfg(test)]
    pub fn skip_samples(&mut self) {
        self.jobs.retain(|job| !matches!(job.stage, Stage::Samples | Stage::PostProcess));
    }

    /// It is the same revision, as the picture does not change.
    fn move_on(&mut self) -> Stage {
        if let Some((job, is_winter)) = self.transition.as_mut().map(Transition::move_on) {
            self.gpu.submit("painting", |encoder| (job.record)(&self.gpu, encoder));
            if is_winter {
                (self.subject, self.transition, self.maps) = (self.subject.at_stage(1.0, 1.0), None, None);
            }
        }
        Stage::Handover
    }

    fn run(&mut self, Job { stage, record }: Job) -> Stage {
        self.gpu.submit("painting", |encoder| record(&self.gpu, encoder));
        if let Some(transition) = self.transition.as_mut().filter(|_| stage == Stage::Handover) {
            transition.take_next();
        }
        if let Stage::Show(detail) = stage {
            self.revision = Some(Revision { number: self.revision.map_or(0, |last| last.number + 1), detail });
            if detail > Detail::Plain || self.subject.layout.is_none() {
                self.progress = self.progress.max(Progress::Presentable);
            }
        }
        stage
    }
}
