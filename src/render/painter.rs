//! Paints a subject, one small job at a time: first the plain sky and hill, and then the land. It never waits.

use std::collections::VecDeque;
use std::sync::Arc;

use super::painting::{Detail, Job, Painting, Stage};
use super::plain;
use super::shaders::HALF_FORMAT;
use super::subject::{Subject, Uniforms};
use super::vista::{Maps, Pace, Preparation, VistaSources};
use crate::geometry::Viewport;
use crate::gpu::Gpu;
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
    edition: Option<Edition>,
    /// Whether the one on show has this subject's land, at least in draft.
    is_presentable: bool,
    jobs: VecDeque<Job>,
    /// None once the land's jobs have been queued, or if there is no land.
    preparation: Option<Preparation>,
    /// Kept so that other colours can be painted quickly.
    maps: Option<Arc<Maps>>,
    keeps_maps: bool,
}

/// One of the paintings that a painter puts on show in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    number: u32,
    pub detail: Detail,
}

impl Painter {
    pub fn new(gpu: &Gpu, subject: Subject, pace: Pace) -> Self {
        Self::start(gpu, subject, pace, None, None)
    }

    /// Starts on another subject. If only colours have changed, the old painting stays on show until it is relit.
    pub fn change_to(&mut self, subject: Subject, pace: Pace) {
        if subject == self.subject {
            return;
        }
        let has_same_land = subject.layout == self.subject.layout && subject.size == self.subject.size;
        let maps = self.maps.take().filter(|maps| has_same_land && maps.suit(&subject));
        let on_show = self.edition.filter(|_| maps.as_ref().is_some_and(|maps| maps.last_sampling().is_some()));
        *self = Self::start(&self.gpu, subject, pace, maps, on_show.map(|edition| (self.shown.clone(), edition)));
    }

    fn start(
        gpu: &Gpu,
        subject: Subject,
        pace: Pace,
        maps: Option<Arc<Maps>>,
        on_show: Option<(Painting, Edition)>,
    ) -> Self {
        let (size, uniforms) = (subject.size, Uniforms::new(gpu, &subject));
        let grain_side = if subject.layout.is_some() { GRAIN_SIDE } else { 1 };
        let new_grain = || gpu.filled_canvas("grain", Viewport::new(grain_side, grain_side), HALF_FORMAT, &[0; 8]);
        let grain = maps.as_ref().map_or_else(new_grain, |maps| maps.grain());
        let (shown, edition) = on_show.unzip();
        let shown = shown.unwrap_or_else(|| Painting::new(gpu, size));
        // What someone is watching must not be seen half done.
        let is_hidden = pace == Pace::InStages && subject.layout.is_some();
        let unfinished = if is_hidden { Painting::new(gpu, size) } else { shown.clone() };

        let (photo, mut jobs) = (subject.upload_photo(gpu), VecDeque::new());
        if edition.is_none() && (is_hidden || subject.layout.is_none()) {
            jobs.extend(plain::jobs(gpu, &subject, &uniforms, photo.as_ref(), &shown));
            jobs.push_back(shown.show_in(&shown, Detail::Plain));
        }
        let preparation = subject.layout.clone().map(|layout| {
            let (subject, uniforms, shown, grain) = (subject.clone(), uniforms.clone(), shown.clone(), grain.clone());
            let vista =
                VistaSources { gpu: gpu.clone(), subject, layout, uniforms, photo, unfinished, shown, grain, pace };
            Preparation::new(vista, maps.clone())
        });
        let is_presentable = false;
        Self {
            gpu: gpu.clone(),
            subject,
            uniforms,
            shown,
            grain,
            edition,
            is_presentable,
            jobs,
            preparation,
            maps,
            keeps_maps: true,
        }
    }

    pub fn is_presentable(&self) -> bool {
        self.is_presentable
    }

    pub fn is_finished(&self) -> bool {
        self.jobs.is_empty() && self.preparation.is_none()
    }

    /// Frees the memory that only a change of colours would use, as soon as this painting is done with it.
    pub fn drop_maps(&mut self) {
        (self.maps, self.keeps_maps) = (None, false);
    }

    pub fn edition(&self) -> Option<Edition> {
        self.edition
    }

    /// Paints just enough for there to be something to show, and gives the edition on show.
    pub fn prime(&mut self) -> Edition {
        while self.edition.is_none()
            && let Some(job) = self.jobs.pop_front()
        {
            self.run(job);
        }
        self.edition.unwrap_or(Edition { number: 0, detail: Detail::Plain })
    }

    /// Takes the next step, and names its stage. None if it is finished, or has to wait for the workers.
    /// An error means that this adapter cannot paint the land.
    pub fn paint(&mut self, workers: &Workers) -> anyhow::Result<Option<Stage>> {
        if let Some(preparation) = &mut self.preparation
            && let Some((maps, jobs)) = preparation.advance(workers)?
        {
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
        self.jobs.retain(|job| !matches!(job.stage, Stage::Samples | Stage::Develop));
    }

    fn run(&mut self, Job { stage, record }: Job) -> Stage {
        self.gpu.submit("painting", |encoder| record(&self.gpu, encoder));
        if let Stage::Show(detail) = stage {
            self.edition = Some(Edition { number: self.edition.map_or(0, |last| last.number + 1), detail });
            self.is_presentable = detail > Detail::Plain || self.subject.layout.is_none();
        }
        stage
    }
}
