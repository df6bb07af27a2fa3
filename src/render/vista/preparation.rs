//! The slow steps before a vista's first job. Both are handed to workers, and neither submits anything.

use std::sync::Arc;

use super::{Maps, VistaSources, schedule};
use crate::render::painting::Job;
use crate::scene::land::baked::{BakedLand, LandMaker, LandOrder};
use crate::workers::{Interest, Task, Weight, Workers};

type Prepared = (Arc<Maps>, Vec<Job>);

pub struct Preparation {
    vista: VistaSources,
    step: Step,
}

enum Step {
    /// With the maps of another painting, if they suit this one.
    Waiting(Option<Arc<Maps>>),
    /// From the layout alone, on the CPU.
    MakingLand(Task<BakedLand>),
    /// Textures are made and filled, and shaders compiled.
    Scheduling(Task<Prepared>),
}

impl Preparation {
    /// Nothing starts before `advance`, so as not to slow the first frame of snow.
    pub fn new(vista: VistaSources, earlier: Option<Arc<Maps>>) -> Self {
        Self { vista, step: Step::Waiting(earlier) }
    }

    /// For the next painting of a first snow, as `schedule::next_stage` says.
    pub fn of_next_stage(earlier: VistaSources, maps: Arc<Maps>, forecasts: wgpu::Texture, workers: &Workers) -> Self {
        let vista = earlier.clone();
        let schedule = move |_: &Interest| {
            earlier.gpu.attempt(|| Ok((maps.clone(), schedule::next_stage(&earlier, &maps, &forecasts))))
        };
        Self { vista, step: Step::Scheduling(workers.start(Weight::Heavy, schedule)) }
    }

    /// Goes as far as it can without waiting. None until it is done.
    pub fn advance(&mut self, workers: &Workers, land_maker: Option<&LandMaker>) -> anyhow::Result<Option<Prepared>> {
        if let Step::Waiting(earlier) = &mut self.step {
            self.step = match earlier.take() {
                Some(maps) => self.schedule(workers, move |vista| (maps.clone(), maps.restage(vista))),
                None => self.make_land(workers, land_maker),
            };
        }
        if let Step::MakingLand(task) = &self.step
            && let Some(land) = task.outcome().transpose()?
        {
            self.step = self.schedule(workers, move |vista| Maps::new(vista, land));
        }
        if let Step::Scheduling(task) = &self.step { task.outcome().transpose() } else { Ok(None) }
    }

    fn make_land(&self, workers: &Workers, land_maker: Option<&LandMaker>) -> Step {
        let VistaSources { gpu, subject, layout, .. } = &self.vista;
        let has_autumn = subject.light.snowed < 1.0;
        let order = LandOrder {
            layout: layout.clone(),
            screen: subject.size,
            longest_side: gpu.longest_texture_side(),
            has_autumn,
        };
        Step::MakingLand(match land_maker {
            Some(make) => make(order),
            None => workers.start(Weight::Heavy, move |interest| order.fulfil(interest)),
        })
    }

    /// `maps` gives them with the jobs that fill them.
    fn schedule(&self, workers: &Workers, maps: impl FnOnce(&VistaSources) -> Prepared + Send + 'static) -> Step {
        let vista = self.vista.clone();
        Step::Scheduling(workers.start(Weight::Heavy, move |_| {
            vista.gpu.attempt(|| {
                let (maps, mut jobs) = maps(&vista);
                schedule::add_jobs(&vista, &maps, &mut jobs);
                Ok((maps, jobs))
            })
        }))
    }
}
