//! Slow work that must not hold up a frame. The engine only hands it over; the host decides where it runs.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};

use anyhow::{anyhow, ensure};

pub type Work = Box<dyn FnOnce() + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// A few frames' time. It should not wait behind heavy work.
    Light,
    /// Seconds, and much memory.
    Heavy,
}

#[derive(Clone)]
pub struct Workers(Arc<dyn Fn(Weight, Work) + Send + Sync>);

impl Workers {
    /// `run` sees to it that a piece of work is done, now or later.
    pub fn new(run: impl Fn(Weight, Work) + Send + Sync + 'static) -> Self {
        Self(Arc::new(run))
    }

    /// For when nobody is waiting for a frame.
    pub fn at_once() -> Self {
        Self::new(|_, work| work())
    }

    pub fn start<T: Send + 'static>(
        &self,
        weight: Weight,
        work: impl FnOnce(&Interest) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T> {
        let (promise, task) = Task::promised();
        (self.0)(weight, Box::new(move || promise.keep(work)));
        task
    }
}

/// The other end of a task.
pub struct Promise<T> {
    outcome: mpsc::Sender<anyhow::Result<T>>,
    interest: Interest,
}

impl<T> Promise<T> {
    pub fn is_wanted(&self) -> bool {
        self.interest.check().is_ok()
    }

    pub fn keep(self, work: impl FnOnce(&Interest) -> anyhow::Result<T>) {
        if self.is_wanted() {
            self.outcome.send(work(&self.interest)).ok();
        }
    }
}

/// Work that is under way. Dropping this gives it up.
pub struct Task<T> {
    outcome: Receiver<anyhow::Result<T>>,
    _wanted: Arc<()>,
}

impl<T> Task<T> {
    pub fn promised() -> (Promise<T>, Self) {
        let ((sender, outcome), wanted) = (mpsc::channel(), Arc::new(()));
        (Promise { outcome: sender, interest: Interest(Arc::downgrade(&wanted)) }, Self { outcome, _wanted: wanted })
    }
    /// None until it has ended. The outcome can be taken only once.
    pub fn outcome(&self) -> Option<anyhow::Result<T>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("work in the background broke off"))),
        }
    }
}

/// Lets long work stop early. Dragging a window's edge asks for a landscape at every size.
pub struct Interest(Weak<()>);

impl Interest {
    pub fn check(&self) -> anyhow::Result<()> {
        ensure!(self.0.strong_count() > 0, "it is no longer wanted");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::testing::HeldWork;

    #[test]
    fn work_that_is_given_up_is_not_done_and_work_that_is_lost_is_an_error() {
        static HAS_RUN: AtomicBool = AtomicBool::new(false);
        let held = HeldWork::default();
        drop(held.workers().start(Weight::Heavy, |_| Ok(HAS_RUN.swap(true, Ordering::SeqCst))));
        let wanted = held.workers().start(Weight::Heavy, |_| Ok(7));
        assert!(wanted.outcome().is_none());
        held.run();
        assert_eq!((wanted.outcome().unwrap().unwrap(), HAS_RUN.load(Ordering::SeqCst)), (7, false));
        assert!(Workers::new(|_, work| drop(work)).start(Weight::Light, |_| Ok(())).outcome().unwrap().is_err());
    }
}
