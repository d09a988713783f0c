//! A pull that runs on threads of its own, and is polled.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::arriving::{Arrivals, ArrivingFile};
use super::call::Call;
use super::client::Hub;
use super::login::TokenState;
use super::tracker::{FileProgress, Tracker};
use crate::base::control::{Cancel, Control, Notice, Phase, Progress};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::repo_path::RepoPath;
use crate::base::threads;
use crate::write::lease::Lease;

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// What a pull gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pulled<T> {
    /// The model, the file or the snapshot.
    pub value: T,
    /// Protects its files, as it has since they were known. There is none for a plain folder.
    pub lease: Option<Lease>,
    /// Whether any of its files has other content than the cache would have given before, so that an app which has it
    /// loaded should load it again.
    pub is_new: bool,
    /// Whether it is the cache's or a mirror's, since the Hub's could not be had. Unless offline mode is on, a notice says why.
    pub is_fallback: bool,
}

/// Watches and cancels a [`Job`] from any thread. Clones are cheap, and outlast the job.
#[derive(Clone)]
pub struct JobHandle {
    tracker: Arc<Tracker>,
    arrivals: Arc<Arrivals>,
    cancel: Cancel,
}

impl JobHandle {
    /// Waits up to `timeout`, and gives whether the job has ended, in any way. With zero, it only looks.
    pub fn wait(&self, timeout: Duration) -> bool {
        self.tracker.wait(timeout)
    }

    /// Makes the job end soon, with [`ErrorKind::Cancelled`]. What has arrived stays, for the next pull.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// The counts of the whole job. None ever goes back. The totals cover the files that the cache lacked.
    pub fn progress(&self) -> Progress {
        self.tracker.progress()
    }

    /// The same for each of those files. The list only grows, at its end.
    pub fn files(&self) -> Vec<FileProgress> {
        self.tracker.files()
    }

    /// The file that the job's phase is about.
    pub fn current_file(&self) -> Option<FileProgress> {
        self.tracker.current_file()
    }

    /// A reader for a file of a job that was started [for others](crate::DownloadOptions::for_others). In any other
    /// job, and for a file of up to 64 KiB, it only waits for the end.
    pub fn arriving(&self, path: &RepoPath) -> ArrivingFile {
        ArrivingFile::new(&self.arrivals, path)
    }

    /// The notices since the last call. All are there by the time that the job has ended.
    pub fn take_notices(&self) -> Vec<Notice> {
        self.tracker.take_notices()
    }
}

impl std::fmt::Debug for JobHandle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("JobHandle").field(&self.progress()).finish()
    }
}

/// A running pull. It has the methods of a [`JobHandle`]. Dropping it cancels it, and waits for its threads.
#[derive(Debug)]
#[must_use = "a job is cancelled when it is dropped"]
pub struct Job<T> {
    handle: JobHandle,
    /// `None` once it is joined.
    thread: Option<JoinHandle<Result<T>>>,
    process: u32,
}

impl<T> std::ops::Deref for Job<T> {
    type Target = JobHandle;

    fn deref(&self) -> &JobHandle {
        &self.handle
    }
}

impl<T> Job<T> {
    /// A handle for another thread.
    pub fn handle(&self) -> JobHandle {
        self.handle.clone()
    }

    /// Waits for the end, and gives the result.
    pub fn finish(mut self) -> Result<T> {
        match self.take_thread().map(JoinHandle::join) {
            Some(Ok(result)) => result,
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => Err(Error::new(ErrorKind::InvalidArgument, "a job cannot be finished in a fork of its process")),
        }
    }

    /// Like [`finish`](Self::finish), but calls the control's callbacks meanwhile, and heeds its cancel token.
    pub fn finish_with(self, control: &Control) -> Result<T> {
        loop {
            let has_ended = self.wait(REPORT_INTERVAL) || self.process != std::process::id();
            self.handle.tracker.report(control);
            if has_ended {
                return self.finish();
            } else if control.cancel.is_cancelled() {
                self.cancel();
            }
        }
    }

    /// A fork has none of its parent's threads.
    fn take_thread(&mut self) -> Option<JoinHandle<Result<T>>> {
        let thread = self.thread.take();
        if self.process == std::process::id() {
            return thread;
        }
        std::mem::forget(thread);
        None
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.handle.cancel();
        drop(self.take_thread().map(JoinHandle::join));
    }
}

/// Ends a job, after a panic too.
struct Ending<'a> {
    call: &'a Call,
    idle_connections: usize,
}

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let state = &self.call.hub.0;
        if state.budget.calls.taken() == 0 {
            state.sender.rest(self.idle_connections);
        }
        self.call.tracker.end();
        self.call.arrivals.end();
    }
}

impl Hub {
    /// Starts a job. With no `control` it is the app's to poll, and leaves no connection open.
    pub(super) fn start<T: Send + 'static>(
        &self,
        control: Option<&Control>,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Result<Job<T>> {
        // Blocking calls come in series, as for one file after another, and the next would have to connect anew.
        let (idle_connections, defaults) = (usize::from(control.is_some()), Control::new());
        let Control { cancel, lock_timeout, .. } = control.unwrap_or(&defaults);
        let handle = JobHandle { tracker: Arc::new(Tracker::new()), arrivals: Arc::default(), cancel: cancel.child() };
        let call = Call {
            hub: self.clone(),
            cancel: handle.cancel.clone(),
            lock_timeout: *lock_timeout,
            tracker: handle.tracker.clone(),
            arrivals: handle.arrivals.clone(),
            token: TokenState::default(),
        };
        let thread = threads::spawn(move || {
            let _ending = Ending { call: &call, idle_connections };
            let _running = call.hub.0.budget.calls.try_take();
            let result = work(&call);
            call.report_token(result.as_ref().err());
            result
        });
        let thread = thread
            .map_err(|error| Error::new(ErrorKind::Io, format!("cannot start a thread for the pull: {error}")))?;
        Ok(Job { handle, thread: Some(thread), process: std::process::id() })
    }

    /// A blocking call: the job, waited for.
    pub(super) fn run<T: Send + 'static>(
        &self,
        control: &Control,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        // A quick job could end before its first report, and so before a callback has had its chance to cancel.
        control.report_on(None, Progress { phase: Phase::Listing, ..Progress::default() });
        self.start(Some(control), work)?.finish_with(control)
    }
}
