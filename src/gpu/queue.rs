//! Handing work to the device, and learning when it is done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};

use wgpu::{CommandEncoder, SubmissionIndex};

use super::Gpu;

/// Says, without waiting, whether some work is done.
pub struct Fence {
    gpu: Gpu,
    is_done: Arc<AtomicBool>,
}

impl Fence {
    pub fn is_done(&self) -> bool {
        self.gpu.device.poll(wgpu::PollType::Poll).ok();
        self.is_done.load(Ordering::Relaxed)
    }
}

impl Gpu {
    pub fn encoder(&self, label: &str) -> CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Records commands and submits them.
    pub fn submit(&self, label: &str, record: impl FnOnce(&mut CommandEncoder)) {
        let mut encoder = self.encoder(label);
        record(&mut encoder);
        self.submit_recorded(encoder);
    }

    pub fn submit_recorded(&self, encoder: CommandEncoder) -> SubmissionIndex {
        let _submitting = self.submitting.read().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit([encoder.finish()])
    }

    /// Submits what has been recorded so far, for work that has to follow it in a submit of its own.
    pub fn flush(&self, encoder: &mut CommandEncoder) {
        self.submit_recorded(std::mem::replace(encoder, self.encoder("continued")));
    }

    /// wgpu waits for the queue to run empty, and fails the device if another thread submits meanwhile.
    pub fn configure(&self, surface: &wgpu::Surface, settings: &wgpu::SurfaceConfiguration) {
        let _alone = self.submitting.write().unwrap_or_else(PoisonError::into_inner);
        surface.configure(&self.device, settings);
    }

    /// For all that has been submitted so far.
    pub fn fence(&self) -> Fence {
        let is_done = Arc::new(AtomicBool::new(false));
        let flag = is_done.clone();
        self.queue.on_submitted_work_done(move || flag.store(true, Ordering::Relaxed));
        Fence { gpu: self.clone(), is_done }
    }

    /// Waits until all submitted work is done.
    pub fn finish(&self) -> anyhow::Result<()> {
        self.wait(None)
    }

    pub fn wait_for(&self, submission: SubmissionIndex) -> anyhow::Result<()> {
        self.wait(Some(submission))
    }

    fn wait(&self, submission_index: Option<SubmissionIndex>) -> anyhow::Result<()> {
        self.check()?;
        self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })?;
        self.check()
    }
}
