//! Hands frames to the device, each as one submit, and finds what they cost.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use wgpu::{CommandEncoder, SubmissionIndex};

use crate::gpu::{AdapterKind, Fence, Gpu, GpuTimer};

/// One that the device is working on, and one that waits its turn.
const MOST_IN_FLIGHT: usize = 2;

pub struct Frames {
    gpu: Gpu,
    /// Oldest first.
    in_flight: VecDeque<(SubmissionIndex, Fence)>,
    timer: Option<GpuTimer>,
    /// What the device took over a recent frame.
    device_time: Duration,
    last_submit: Instant,
}

impl Frames {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            in_flight: VecDeque::new(),
            timer: GpuTimer::new(gpu),
            device_time: Duration::ZERO,
            last_submit: Instant::now(),
        }
    }

    /// Gives what `record` does, and the time that such a frame takes of the CPU or the device, whichever is longer.
    /// A wait for the display is no part of that.
    pub fn submit<T>(&mut self, record: impl FnOnce(&mut CommandEncoder) -> T) -> anyhow::Result<(T, Duration)> {
        // A software adapter is the CPU. Nothing could overlap its work, and the clock times that best.
        let is_the_cpu = self.gpu.kind == AdapterKind::Software;
        if is_the_cpu { self.gpu.finish() } else { self.make_room() }?;
        let (started, mut encoder) = (Instant::now(), self.gpu.encoder("frame"));
        self.timer.iter().for_each(|timer| timer.start(&mut encoder));
        let recorded = record(&mut encoder);
        self.timer.iter_mut().for_each(|timer| timer.stop(&mut encoder));
        let submission = self.gpu.submit_recorded(encoder);
        if is_the_cpu {
            self.gpu.finish()?;
        } else {
            self.in_flight.push_back((submission, self.gpu.fence()));
        }
        self.last_submit = Instant::now();
        self.gpu.check().map(|()| (recorded, started.elapsed().max(self.device_time)))
    }

    fn make_room(&mut self) -> anyhow::Result<()> {
        self.in_flight.retain(|(_, fence)| !fence.is_done());
        let is_full = self.in_flight.len() == MOST_IN_FLIGHT;
        if let Some((oldest, _)) = self.in_flight.pop_front_if(|_| is_full) {
            self.gpu.wait_for(oldest)?;
        }
        self.device_time = match &mut self.timer {
            Some(timer) => timer.take().unwrap_or(self.device_time),
            // Without a clock of its own, only a device that has fallen behind shows what a frame takes.
            None if is_full => self.last_submit.elapsed(),
            None => Duration::ZERO,
        };
        Ok(())
    }
}
