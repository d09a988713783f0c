//! Fetching what the cache lacks: one job for each file, however many clients ask.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use hfcache::{
    Arrival, ArrivingFile, CachedFile, Commit, DownloadOptions, ErrorKind, Etag, Hub, Job, JobHandle, Pulled, Repo,
    RepoPath, TreeEntry, human_size,
};
use hyper::StatusCode;

use super::catalog::{Catalog, View};
use super::locked;
use super::refusal::{Refusal, Result};
use super::trickle::Trickle;
use super::{held, limits, refs};

/// Python repeats a download after this status, and after no 5xx.
const TOO_MANY: Refusal =
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "The server is fetching too many files; try again.");

const BRIEF_BYTES: u64 = 64 << 10;

type Name = (Repo, Commit, RepoPath);

/// The pull of one file. It goes on when its clients leave, since one that has timed out comes back.
pub struct Pull {
    job: JobHandle,
    path: RepoPath,
    etag: Etag,
    pub trickle: Arc<Trickle>,
    /// It holds the file's lease for as long as a client holds the pull.
    outcome: OnceLock<Result<Pulled<CachedFile>>>,
}

impl Pull {
    pub fn reader(&self) -> ArrivingFile {
        self.job.arriving(&self.path)
    }

    pub fn outcome(&self) -> Option<Result<&CachedFile>> {
        self.outcome.get().map(|outcome| outcome.as_ref().map(|pulled| &pulled.value).map_err(Refusal::clone))
    }

    /// Waits until the job ends, or throws away bytes that clients may have got. Gives whether it did that.
    fn discards_bytes(&self) -> bool {
        let (mut reader, mut offset) = (self.reader(), 0);
        loop {
            match reader.read_at(offset, &mut [0], Duration::from_secs(60)) {
                // Nothing arrives there, so the next read waits for the verdict.
                Ok(Arrival::Bytes(_)) => offset = u64::MAX,
                Ok(Arrival::Pending) => {}
                Ok(Arrival::Ended) => return false,
                Err(_) => return true,
            }
        }
    }
}

#[derive(Default)]
struct State {
    running: HashMap<Name, Arc<Pull>>,
    /// Content of which a client may hold wrong bytes.
    suspect: HashSet<Etag>,
}

pub struct Pulls {
    catalog: Arc<Catalog>,
    hub: Hub,
    /// For small files and trickles. It has connections of its own, since large files may keep all others for hours.
    brief: Hub,
    options: DownloadOptions,
    state: Mutex<State>,
}

impl Pulls {
    pub fn new(catalog: Arc<Catalog>, hub: Hub, brief: Hub, max_size: Option<u64>) -> Self {
        let mut options = DownloadOptions::new();
        options.for_others(true);
        if let Some(max_size) = max_size {
            options.make_room(max_size);
        }
        Self { catalog, hub, brief, options, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    /// Joins the file's pull, or starts it.
    pub fn join(self: &Arc<Self>, view: &Arc<View>, path: &RepoPath, entry: &TreeEntry) -> Result<Arc<Pull>> {
        let (name, mut state) = ((view.repo.clone(), view.commit.clone(), path.clone()), self.state());
        if let Some(pull) = state.running.get(&name) {
            return Ok(pull.clone());
        } else if state.running.len() >= limits::PULLS {
            return Err(TOO_MANY);
        }
        // By commit, so that no ref moves before it is known to lose nothing.
        let hub = if entry.size <= BRIEF_BYTES { &self.brief } else { &self.hub };
        let job = hub.pull_file(&view.repo, &view.commit.clone().into(), path, &self.options);
        let job = job.map_err(|error| self.catalog.refusal(&error))?;
        let pull = Arc::new(Pull {
            job: job.handle(),
            path: path.clone(),
            etag: entry.etag().clone(),
            trickle: Trickle::new(self.brief.clone(), name.clone(), entry.size),
            outcome: OnceLock::new(),
        });
        let (pulls, view, watched, finished) = (self.clone(), view.clone(), pull.clone(), name.clone());
        let watch = move || {
            let finish = std::panic::AssertUnwindSafe(|| pulls.finish(&view, &watched, job));
            let outcome = std::panic::catch_unwind(finish).unwrap_or(Err(Refusal::unreadable()));
            pulls.state().running.remove(&finished);
            let _ = watched.outcome.set(outcome);
        };
        std::thread::Builder::new().spawn(watch).map_err(|_| TOO_MANY)?;
        state.running.insert(name, pull.clone());
        Ok(pull)
    }

    fn finish(&self, view: &View, pull: &Pull, job: Job<Pulled<CachedFile>>) -> Result<Pulled<CachedFile>> {
        let was_suspect = self.is_suspect(&pull.etag);
        if pull.discards_bytes() {
            self.suspect(pull);
        }
        let (result, log) = (job.finish(), &self.catalog.log);
        pull.job.take_notices().into_iter().for_each(|notice| log.warn(notice.message));
        let open = |file: &CachedFile| held::open(&self.catalog.cache, file.path(), file.size()).ok();
        let was_trickle_right = pull.trickle.end().are_right(|| open(&result.as_ref().ok()?.value));
        if !was_trickle_right {
            self.suspect(pull);
        }
        if !was_suspect && result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Network) {
            // A broken connection says nothing against the bytes before it.
            self.state().suspect.remove(&pull.etag);
        }
        let pulled = result.map_err(|error| self.catalog.refusal(&error))?;
        if let Err(error) = refs::record(&self.catalog, &self.hub, view, &pull.path) {
            log.warn(error);
        }
        if pull.job.progress().network_bytes > 0 {
            log.note(format_args!("Fetched {} of {} ({}).", pull.path, view.repo, human_size(pulled.value.size())));
        }
        if was_trickle_right { Ok(pulled) } else { Err(Refusal::upstream_away()) }
    }

    /// Notes that bytes which a client got of a running pull were thrown away.
    pub fn suspect(&self, pull: &Pull) {
        let mut state = self.state();
        if state.running.values().any(|running| std::ptr::eq(&**running, pull)) {
            state.suspect.insert(pull.etag.clone());
        }
    }

    /// Whether a client that resumes might add right bytes to wrong ones.
    pub fn is_suspect(&self, etag: &Etag) -> bool {
        self.state().suspect.contains(etag)
    }

    /// Cancels every pull, and waits for it to record what has arrived.
    pub fn stop(&self) {
        let running: Vec<_> = self.state().running.values().cloned().collect();
        running.iter().for_each(|pull| pull.job.cancel());
        running.iter().for_each(|pull| _ = pull.job.wait(Duration::from_secs(1)));
    }
}
