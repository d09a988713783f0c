//! Reading a file while it is still being fetched, for a server that passes it on.

use std::collections::HashMap;
use std::fs::File;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::ranges::RangeSet;
use crate::base::repo_path::RepoPath;
use crate::base::threads::locked;
use crate::fs;

/// What [`ArrivingFile::read_at`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// This many bytes were read.
    Bytes(usize),
    /// Nothing at that offset may be given yet.
    Pending,
    /// The job has ended, and every byte that this reader gave has passed the hash. Its result has the rest.
    Ended,
}

/// One try at filling a file.
struct Attempt {
    file: File,
    size: u64,
    state: Mutex<AttemptState>,
}

#[derive(Default)]
struct AttemptState {
    from_endpoint: RangeSet,
    /// Whether the hash has passed, once the attempt is over.
    verdict: Option<bool>,
}

#[derive(Default)]
struct Open {
    attempts: HashMap<RepoPath, Arc<Attempt>>,
    has_job_ended: bool,
}

/// The files of one job that may be read as they arrive.
#[derive(Default)]
pub struct Arrivals {
    open: Mutex<Open>,
    changed: Condvar,
}

impl Arrivals {
    fn change(&self, change: impl FnOnce(&mut Open)) {
        change(&mut locked(&self.open));
        self.changed.notify_all();
    }

    /// `file` is the partial. None of its bytes may be read until they are offered.
    pub fn begin(self: &Arc<Self>, path: &RepoPath, file: File, size: u64) -> Offer {
        let attempt = Arc::new(Attempt { file, size, state: Mutex::default() });
        self.change(|open| drop(open.attempts.insert(path.clone(), attempt.clone())));
        Offer { arrivals: self.clone(), path: path.clone(), attempt }
    }

    pub fn end(&self) {
        self.change(|open| open.has_job_ended = true);
    }
}

/// The writing side of an attempt. Dropped before it has passed, it fails whoever has read from it.
pub struct Offer {
    arrivals: Arc<Arrivals>,
    path: RepoPath,
    attempt: Arc<Attempt>,
}

impl Offer {
    /// These bytes are in the file, and the endpoint has sent them.
    pub fn add(&self, range: std::ops::Range<u64>) {
        self.arrivals.change(|_| locked(&self.attempt.state).from_endpoint.insert(range));
    }

    pub fn pass(&self) {
        self.arrivals.change(|_| locked(&self.attempt.state).verdict = Some(true));
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        self.arrivals.change(|open| {
            locked(&self.attempt.state).verdict.get_or_insert(false);
            open.attempts.remove(&self.path);
        });
    }
}

/// Reads one file of a job while it arrives. Each client of a server needs its own.
pub struct ArrivingFile {
    arrivals: Arc<Arrivals>,
    path: RepoPath,
    /// The attempt whose bytes it has given.
    source: Option<Arc<Attempt>>,
}

impl ArrivingFile {
    pub(super) fn new(arrivals: &Arc<Arrivals>, path: &RepoPath) -> Self {
        Self { arrivals: arrivals.clone(), path: path.clone(), source: None }
    }

    /// Reads what has arrived at `offset`, and waits up to `timeout` for that.
    ///
    /// Until the hash has passed it gives only bytes that this job got from the endpoint, and never the file's last. So
    /// it waits at those of an earlier partial, of a mirror or of an old version.
    ///
    /// It fails with [`ErrorKind::Mismatch`] when bytes that it has given will never be confirmed, even if the job goes
    /// on to succeed. Whoever has got them must not get the rest.
    pub fn read_at(&mut self, offset: u64, buffer: &mut [u8], timeout: Duration) -> Result<Arrival> {
        let waiting =
            |open: &mut Open| !open.has_job_ended && !self.is_spoilt() && self.readable(open, offset).is_none();
        let waited = self.arrivals.changed.wait_timeout_while(locked(&self.arrivals.open), timeout, waiting);
        let open = waited.unwrap_or_else(PoisonError::into_inner).0;
        let (readable, has_ended) = (self.readable(&open, offset), open.has_job_ended);
        drop(open);
        let arrival = match readable.filter(|_| !has_ended) {
            Some((attempt, length)) => {
                let length = length.min(buffer.len() as u64) as usize;
                fs::read_exact_at(&attempt.file, &mut buffer[..length], offset).at("read", self.path.as_path())?;
                self.source = Some(attempt);
                Arrival::Bytes(length)
            }
            None if has_ended => Arrival::Ended,
            None => Arrival::Pending,
        };
        if self.is_spoilt() {
            let message =
                format!("the download of {} failed, so the bytes that were read of it may be wrong", self.path);
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        Ok(arrival)
    }

    fn is_spoilt(&self) -> bool {
        self.source.as_ref().is_some_and(|attempt| locked(&attempt.state).verdict == Some(false))
    }

    /// With how many bytes may be read at `offset`.
    fn readable(&self, open: &Open, offset: u64) -> Option<(Arc<Attempt>, u64)> {
        let attempt = self.source.as_ref().or(open.attempts.get(&self.path))?;
        let (state, last) = (locked(&attempt.state), attempt.size.saturating_sub(1));
        let end = match state.verdict {
            Some(true) => attempt.size,
            _ => state.from_endpoint.gaps(offset..last).first().map_or(last, |gap| gap.start),
        };
        (end > offset).then(|| (attempt.clone(), end - offset))
    }
}

impl std::fmt::Debug for ArrivingFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("ArrivingFile").field(&self.path).finish()
    }
}
