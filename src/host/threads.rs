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

/// glibc would keep the hundreds of megabytes that a worker has made sprites in, long after they are uploaded.
#[allow(unsafe_code)]
pub fn return_large_blocks_when_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE: libc::c_int = 128 * 1024;
        // SAFETY: it only sets a parameter of the allocator, to the value that that starts with.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE) };
    }
}
