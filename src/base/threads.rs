//! Threads that borrow from the caller, and end before it goes on.
//!
//! `std::thread::scope` does that too, but leaves an allocation on the calling thread that is never freed on a C
//! program's main thread, and so fails our users' leak checks.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

thread_local! {
    // Constant and without a destructor, so that it leaves nothing to run or free on a host's thread.
    static IS_SILENCED: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is working for a C call, which reports a panic as a status and must not print it.
pub fn is_silenced() -> bool {
    IS_SILENCED.get()
}

/// Sets [`is_silenced`] while `work` runs, for this thread and the workers that it starts.
pub fn with_silence<T>(is_silenced: bool, work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_SILENCED.set(self.0);
        }
    }
    let _restore = Restore(IS_SILENCED.replace(is_silenced));
    work()
}

/// Starts a thread that is as silent as this one.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> std::io::Result<JoinHandle<T>> {
    let is_silenced = is_silenced();
    Builder::new().spawn(move || with_silence(is_silenced, work))
}

/// Runs `own`, which may start `worker` on a new thread whenever it likes, and is told whether the system gave one.
pub fn with_workers<A: Send, W: Send, O>(
    worker: impl Fn(A) -> W + Sync,
    own: impl FnOnce(&mut dyn FnMut(A) -> bool) -> O,
) -> (O, Vec<W>) {
    let (is_silenced, worker, mut threads) = (is_silenced(), &worker, Vec::new());
    let mut start = |argument| {
        let work = move || with_silence(is_silenced, || worker(argument));
        // SAFETY: each thread is joined below, also after a panic, and so before anything that it borrows ends.
        unsafe { Builder::new().spawn_unchecked(work) }.map(|thread| threads.push(thread)).is_ok()
    };
    let own = catch_unwind(AssertUnwindSafe(|| own(&mut start)));
    let ended: Vec<_> = threads.into_iter().map(|thread| thread.join()).collect();
    match (own, ended.into_iter().collect()) {
        (Ok(own), Ok(results)) => (own, results),
        (Err(panic), _) | (_, Err(panic)) => resume_unwind(panic),
    }
}

/// Runs `worker` on up to `count` new threads while the caller runs `own`, which is told how many the system gave.
pub fn alongside<W: Send, O>(count: usize, worker: impl Fn() -> W + Sync, own: impl FnOnce(usize) -> O) -> (O, Vec<W>) {
    with_workers(|()| worker(), |start| own((0..count).take_while(|_| start(())).count()))
}

/// Locks also after another thread has panicked, which must not spread to this one.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
