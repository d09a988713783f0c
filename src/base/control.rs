//! Progress, notices, cancellation and the lock timeout of long calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::error::{Error, ErrorKind, Result};
use super::repo_path::RepoPath;

/// The longest time between two looks at a cancel token, for whoever waits.
pub(crate) const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Stops calls from any thread or from a signal handler. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    parent: Option<Cancel>,
}

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every call that has this token stop soon.
    pub fn cancel(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// A token that is cancelled with this one, and can also be cancelled alone.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Flag { is_set: AtomicBool::new(false), parent: Some(self.clone()) }))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(ErrorKind::Cancelled, "cancelled")) } else { Ok(()) }
    }
}

/// What a call is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Anything but a download.
    #[default]
    Working,
    /// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
    Listing,
    /// Another writer has the file. The bytes are those that it has so far.
    Waiting,
    /// Hashing what an earlier attempt left.
    Checking,
    /// Receiving bytes.
    Downloading,
    /// Hashing the rest of a file that has arrived, and putting it on disk.
    Verifying,
}

/// How far a call has come. A download's counts never go back. Other calls count each stage from zero.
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
    /// Bytes that a download has received. Its speed is how fast this grows.
    pub network_bytes: u64,
    /// The part of `done_bytes` that a download found on disk.
    pub found_bytes: u64,
    /// The bytes that a download has copied from an old version. They are among those found. This count alone goes back,
    /// when the hash shows that some must be fetched after all.
    pub copied_bytes: u64,
    /// What the call is doing.
    pub phase: Phase,
}

/// What a [`Notice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoticeKind {
    /// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
    LeftBehind,
    /// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
    RefNotMoved,
    /// The Hub has a newer revision, or may have one, and the cached one is given.
    CachedRevision,
    /// The Hub refused the token or it could not be read, and the call went on without it or with what is cached.
    TokenRefused,
    /// A layer or a folder to reuse files from cannot be read, and is skipped.
    SkippedFolder,
    /// Files of another app, or an old version, had content that was wanted: see [`Notice::bytes`].
    Reused,
    /// A file that somebody had edited was in the way. The message says where it is now.
    SetAside,
    /// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
    Mirror,
    /// A model was fetched without large files beside it that no loader is known to read.
    LeftOut,
    /// A pull has evicted models to make room. The message has the commands that fetch them again.
    Evicted,
}

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// The file concerned, if it is one file.
    pub file: Option<RepoPath>,
    /// A sentence for people.
    pub message: String,
    /// For [`NoticeKind::Reused`], the bytes that need not be fetched. Otherwise 0.
    pub bytes: u64,
}

type ProgressCallback<'a> = dyn Fn(Progress, Option<&RepoPath>) + 'a;

/// The callbacks, cancel token and lock timeout of a long call.
///
/// The default reports nothing and waits ten minutes for a lock.
pub struct Control<'a> {
    pub(crate) cancel: Cancel,
    pub(crate) lock_timeout: Duration,
    progress: Option<Box<ProgressCallback<'a>>>,
    notices: Option<Box<dyn Fn(Notice) + 'a>>,
}

impl Default for Control<'_> {
    fn default() -> Self {
        Self { cancel: Cancel::new(), lock_timeout: Duration::from_secs(600), progress: None, notices: None }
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

    /// Calls `progress` now and then, always on the thread that made the call, with the file that the phase is about,
    /// if there is one.
    #[must_use]
    pub fn with_file_progress(self, progress: impl Fn(Progress, Option<&RepoPath>) + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    /// Calls `notices` for each [`Notice`], always on the thread that made the call.
    #[must_use]
    pub fn with_notices(self, notices: impl Fn(Notice) + 'a) -> Self {
        Self { notices: Some(Box::new(notices)), ..self }
    }

    /// Sets how long to wait for another writer before [`ErrorKind::Busy`]. Zero does not wait.
    ///
    /// While that writer's download grows, the time starts anew.
    #[must_use]
    pub fn with_lock_timeout(self, lock_timeout: Duration) -> Self {
        Self { lock_timeout, ..self }
    }

    /// For a part of the work, whose progress goes to `progress` and no further.
    pub(crate) fn for_part<'p>(&'p self, progress: impl Fn(Progress, Option<&RepoPath>) + 'p) -> Control<'p> {
        let part = Control { cancel: self.cancel.clone(), lock_timeout: self.lock_timeout, ..Control::new() };
        part.with_notices(|notice| self.tell(notice)).with_file_progress(progress)
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.report_on(None, progress);
    }

    pub(crate) fn report_on(&self, file: Option<&RepoPath>, progress: Progress) {
        if let Some(callback) = &self.progress {
            callback(progress, file);
        }
    }

    pub(crate) fn notify(&self, kind: NoticeKind, file: Option<&RepoPath>, message: impl std::fmt::Display) {
        self.tell(Notice { kind, file: file.cloned(), message: message.to_string(), bytes: 0 });
    }

    pub(crate) fn tell(&self, notice: Notice) {
        if let Some(callback) = &self.notices {
            callback(notice);
        }
    }

    /// Counts the bytes of one file on the calling thread, and fails once cancelled.
    pub(crate) fn counter(&self, total_bytes: u64) -> impl FnMut(u64) -> Result<()> {
        self.counter_in(Phase::Working, None, total_bytes)
    }

    pub(crate) fn counter_in(
        &self,
        phase: Phase,
        file: Option<&RepoPath>,
        total_bytes: u64,
    ) -> impl FnMut(u64) -> Result<()> {
        let mut progress = Progress { phase, total_bytes, total_items: 1, ..Progress::default() };
        move |bytes| {
            progress.done_bytes += bytes;
            progress.done_items = (progress.done_bytes >= total_bytes).into();
            progress.found_bytes = if phase == Phase::Checking { progress.done_bytes } else { 0 };
            self.report_on(file, progress);
            self.cancel.check()
        }
    }
}
