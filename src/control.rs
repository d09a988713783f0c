//! Progress, cancellation and patience for long calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Error, ErrorKind, Result};

/// Stops calls from any thread or from a signal handler. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every call that has this token stop soon.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(ErrorKind::Cancelled, "cancelled")) } else { Ok(()) }
    }
}

/// How far a call has come. A call with several stages counts each from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Bytes read, written or freed so far.
    pub done_bytes: u64,
    /// Bytes in all.
    pub total_bytes: u64,
    /// Files or steps finished so far.
    pub done_items: u64,
    /// Files or steps in all.
    pub total_items: u64,
}

/// What a long call reports to and listens to. The default reports nothing and waits ten minutes for a lock.
pub struct Control<'a> {
    pub(crate) cancel: Cancel,
    pub(crate) lock_timeout: Duration,
    progress: Option<Box<dyn Fn(Progress) + 'a>>,
}

impl Default for Control<'_> {
    fn default() -> Self {
        Self { cancel: Cancel::new(), lock_timeout: Duration::from_secs(600), progress: None }
    }
}

impl<'a> Control<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the call when `cancel` is cancelled.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `progress` now and then, always on the thread that made the call.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(Progress) + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    /// Sets how long to wait for another writer before [`ErrorKind::Busy`]. Zero does not wait.
    #[must_use]
    pub fn with_lock_timeout(self, lock_timeout: Duration) -> Self {
        Self { lock_timeout, ..self }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(callback) = &self.progress {
            callback(progress);
        }
    }

    /// Counts the bytes of one file on the calling thread, and fails once cancelled.
    pub(crate) fn counter(&self, total_bytes: u64) -> impl FnMut(u64) -> Result<()> {
        let mut done_bytes = 0;
        move |bytes| {
            done_bytes += bytes;
            self.report(Progress {
                done_bytes,
                total_bytes,
                done_items: (done_bytes >= total_bytes).into(),
                total_items: 1,
            });
            self.cancel.check()
        }
    }
}
