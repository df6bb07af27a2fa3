//! Whether a device still works, and whether another adapter should be tried in its place.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::anyhow;

use super::Gpu;

#[derive(Default)]
pub(super) struct Health {
    /// The first error, or the loss of the device. Nothing made on the device can be relied on after it.
    failure: OnceLock<Failure>,
    is_kept: AtomicBool,
}

struct Failure {
    cause: String,
    /// Whether it could still show snow.
    is_partial: bool,
}

impl Health {
    pub fn fail(&self, cause: String) {
        self.failure.get_or_init(|| Failure { cause, is_partial: false });
    }

    pub fn has_failed_in_part(&self) -> bool {
        self.failure.get().is_some_and(|failure| failure.is_partial)
    }

    pub fn is_kept(&self) -> bool {
        self.is_kept.load(Ordering::Relaxed)
    }
}

/// wgpu treats some of a driver's errors as fatal. Here they are failures like any other.
pub fn survive<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("the graphics driver failed")))
}

/// wgpu's messages run over many lines.
pub fn on_one_line(error: &anyhow::Error) -> String {
    format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Gpu {
    pub fn check(&self) -> anyhow::Result<()> {
        let failure = self.health.failure.get();
        failure.map_or(Ok(()), |failure| Err(anyhow!("the graphics device failed: {}", failure.cause)))
    }

    /// Does work that the device may refuse. A refusal is an error of that work alone, and the device carries on.
    #[cfg(not(web))]
    pub fn attempt<T>(&self, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Internal];
        let scopes = kinds.map(|kind| self.device.push_error_scope(kind));
        let result = survive(work);
        let refusals: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        refusals.first().map_or(result, |refusal| Err(anyhow!("{refusal}")))
    }

    /// A browser tells of a refusal only later, and then it fails the device.
    #[cfg(web)]
    pub fn attempt<T>(&self, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        work()
    }

    /// From now on its adapter is not given up for another: it has shown that it works, or it is the last.
    pub fn keep(&self) {
        self.health.is_kept.store(true, Ordering::Relaxed);
    }

    /// Notes that it cannot do something that the snow can do without. Unless it is kept, it has then failed.
    pub fn falls_short(&self, shortcoming: String) {
        if self.health.is_kept() {
            log::warn!("{} {shortcoming}", self.name());
        } else {
            self.health.failure.get_or_init(|| Failure { cause: format!("it {shortcoming}"), is_partial: true });
        }
    }
}
