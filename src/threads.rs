//! Threads that borrow from the caller, and end before it goes on.
//!
//! `std::thread::scope` does that too, but leaves an allocation on the calling thread that is never freed on a C
//! program's main thread, and so fails our users' leak checks.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread::Builder;

/// Runs `worker` on up to `count` new threads while the caller runs `own`, which is told how many the system gave.
pub fn alongside<W: Send, O>(count: usize, worker: impl Fn() -> W + Sync, own: impl FnOnce(usize) -> O) -> (O, Vec<W>) {
    let mut threads = Vec::with_capacity(count);
    let own = catch_unwind(AssertUnwindSafe(|| {
        // SAFETY: each thread is joined below, also after a panic, and so before anything that it borrows ends.
        threads.extend((0..count).map_while(|_| unsafe { Builder::new().spawn_unchecked(&worker) }.ok()));
        own(threads.len())
    }));
    let ended: Vec<_> = threads.into_iter().map(|thread| thread.join()).collect();
    match (own, ended.into_iter().collect()) {
        (Ok(own), Ok(results)) => (own, results),
        (Err(panic), _) | (_, Err(panic)) => resume_unwind(panic),
    }
}
