//! Times work on the GPU.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::Context;

use crate::gpu::{Gpu, GpuTimer};

/// Each piece of work is timed this often, and the median counts.
const ROUNDS: usize = 9;

pub type Work<'a> = &'a mut dyn FnMut(&mut wgpu::CommandEncoder);

pub struct Stopwatch {
    gpu: Gpu,
    timer: Option<RefCell<GpuTimer>>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), timer: GpuTimer::new(gpu).map(RefCell::new) }
    }

    pub fn kind(&self) -> &'static str {
        if self.timer.is_some() { "GPU timestamps" } else { "the wall clock" }
    }

    /// Median milliseconds of each piece. They take turns, so that a busy moment on the machine slows them alike.
    pub fn compare<const N: usize>(&self, mut pieces: [Work; N]) -> anyhow::Result<[f64; N]> {
        let mut times = [const { Vec::new() }; N];
        // The first round compiles pipelines, and does not count.
        for round in 0..=ROUNDS {
            for (work, times) in pieces.iter_mut().zip(&mut times) {
                times.extend(Some(self.once(*work)?).filter(|_| round > 0));
            }
        }
        Ok(times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        }))
    }

    pub fn time(&self, mut work: impl FnMut(&mut wgpu::CommandEncoder)) -> anyhow::Result<f64> {
        Ok(self.compare([&mut work])?[0])
    }

    fn once(&self, work: Work) -> anyhow::Result<f64> {
        self.gpu.finish()?;
        let Some(mut timer) = self.timer.as_ref().map(RefCell::borrow_mut) else {
            let started = Instant::now();
            self.gpu.submit("timed", work);
            self.gpu.finish()?;
            return Ok(started.elapsed().as_secs_f64() * 1e3);
        };
        self.gpu.submit("timed", |encoder| {
            timer.start(encoder);
            work(encoder);
            timer.stop(encoder);
        });
        self.gpu.finish()?;
        Ok(timer.take().context("the device's clock cannot be read")?.as_secs_f64() * 1e3)
    }
}
