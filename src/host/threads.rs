//! Runs an engine's slow work on threads.

use std::sync::{Arc, Mutex, PoisonError};

use crate::workers::{Weight, Workers};

/// Heavy work takes turns, which bounds its memory and lets all that was given up meanwhile be skipped.
pub fn workers() -> Workers {
    let turns = Arc::new(Mutex::new(()));
    Workers::new(move |weight, work| {
        let turns = turns.clone();
        let run = move || {
            let _turn = (weight == Weight::Heavy).then(|| turns.lock().unwrap_or_else(PoisonError::into_inner));
            work();
        };
        // Work that gets no thread is dropped, and its task says so.
        std::thread::Builder::new().name("worker".into()).spawn(run).ok();
    })
}
