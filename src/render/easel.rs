//! Paints a subject, one small job at a time: first the plain sky and hill, and then the land.

use std::collections::VecDeque;
use std::sync::Arc;

use super::painting::{Job, Painting, Task};
use super::plain;
use super::shaders::HALF_FORMAT;
use super::subject::{Subject, Uniforms};
use super::vista::{Commission, Maps, Pace, Preparation};
use crate::geometry::Viewport;
use crate::gpu::Gpu;

const GRAIN_SIDE: u32 = 1024;

pub struct Easel {
    gpu: Gpu,
    pub(super) subject: Subject,
    pub(super) uniforms: Uniforms,
    pub(super) shown: Painting,
    /// The noise of `shaders/shared/grain.wgsl`, once the land is on show.
    pub(super) grain: wgpu::Texture,
    edition: u32,
    /// Whether the one on show has this subject's land, at least in draft.
    is_presentable: bool,
    jobs: VecDeque<Job>,
    land: LandWork,
    /// Kept so that other colours can be painted quickly.
    maps: Option<Arc<Maps>>,
}

enum LandWork {
    /// Its preparation waits for the first frame of snow, which it would slow down.
    Wanted(Box<Commission>),
    Preparing(Preparation),
    /// Its jobs have been queued, or there is none.
    Queued,
}

impl Easel {
    pub fn new(gpu: &Gpu, subject: Subject, pace: Pace) -> Self {
        let shown = Painting::new(gpu, subject.size);
        let side = if subject.layout.is_some() { GRAIN_SIDE } else { 1 };
        let grain = gpu.canvas("grain", Viewport::new(side, side), HALF_FORMAT);
        Self::start(gpu, subject, pace, (shown, grain), 0, None)
    }

    /// Starts on another subject. If only colours have changed, the old painting stays on show until there is a draft.
    pub fn change_to(&mut self, subject: Subject, pace: Pace) {
        if subject == self.subject {
            return;
        }
        let has_same_land = subject.layout == self.subject.layout && subject.size == self.subject.size;
        *self = match self.maps.take().filter(|maps| has_same_land && maps.suit(&subject)) {
            Some(maps) => {
                let kept = (self.shown.clone(), self.grain.clone());
                Self::start(&self.gpu, subject, pace, kept, self.edition, Some(maps))
            }
            None => Self::new(&self.gpu, subject, pace),
        };
    }

    fn start(
        gpu: &Gpu,
        subject: Subject,
        pace: Pace,
        (shown, grain): (Painting, wgpu::Texture),
        edition: u32,
        maps: Option<Arc<Maps>>,
    ) -> Self {
        let uniforms = Uniforms::new(gpu, &subject);
        let plain = Painting::new(gpu, subject.size);
        let mut jobs = VecDeque::from(plain::jobs(gpu, &subject, &uniforms, &plain));
        jobs.extend((edition == 0).then(|| plain.hang_in(&shown)));
        let land = subject.layout.clone().map_or(LandWork::Queued, |layout| {
            LandWork::Wanted(Box::new(Commission {
                gpu: gpu.clone(),
                subject: subject.clone(),
                layout,
                uniforms: uniforms.clone(),
                plain: plain.picture,
                shown: shown.clone(),
                grain: grain.clone(),
                pace,
            }))
        });
        Self { gpu: gpu.clone(), subject, uniforms, shown, grain, edition, is_presentable: false, jobs, land, maps }
    }

    /// How many paintings have been put on show.
    pub fn edition(&self) -> u32 {
        self.edition
    }

    pub fn is_presentable(&self) -> bool {
        self.is_presentable
    }

    pub fn is_finished(&self) -> bool {
        self.jobs.is_empty() && matches!(self.land, LandWork::Queued)
    }

    /// Frees the memory that only a change of colours would use.
    pub fn drop_maps(&mut self) {
        self.maps = None;
    }

    /// Paints just enough for there to be something to show.
    pub fn prime(&mut self) {
        while self.edition == 0
            && let Some(job) = self.jobs.pop_front()
        {
            self.run(job);
        }
    }

    /// Does the next job, unless it has to be waited for. An error means that this adapter cannot paint the land.
    pub fn paint_if_ready(&mut self) -> anyhow::Result<Option<Task>> {
        self.begin_preparing()?;
        match &self.land {
            LandWork::Preparing(preparation) if self.jobs.is_empty() && !preparation.is_done() => Ok(None),
            _ => self.paint(),
        }
    }

    /// Does the next job. None when the painting is finished.
    pub fn paint(&mut self) -> anyhow::Result<Option<Task>> {
        if let Some(job) = self.jobs.pop_front() {
            // Without the plain painting there would be nothing to show, so a failure there is the device's.
            return match job.task {
                Task::Plain => Ok(Some(self.run(job))),
                _ => self.gpu.clone().attempt(|| Ok(Some(self.run(job)))),
            };
        }
        self.begin_preparing()?;
        let LandWork::Preparing(preparation) = std::mem::replace(&mut self.land, LandWork::Queued) else {
            return Ok(None);
        };
        let (maps, jobs) = preparation.wait()?;
        self.jobs = jobs.into();
        self.maps = Some(maps);
        Ok(Some(Task::Land))
    }

    fn begin_preparing(&mut self) -> anyhow::Result<()> {
        self.land = match std::mem::replace(&mut self.land, LandWork::Queued) {
            LandWork::Wanted(commission) => LandWork::Preparing(Preparation::start(*commission, self.maps.clone())?),
            other => other,
        };
        Ok(())
    }

    fn run(&mut self, Job { task, record }: Job) -> Task {
        self.gpu.submit("painting", |encoder| record(&self.gpu, encoder));
        if task == Task::Hang {
            self.edition += 1;
            self.is_presentable = matches!(self.land, LandWork::Queued);
        }
        task
    }
}
