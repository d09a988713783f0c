//! Waiting for another writer of the same content, for as long as it gets on.

use std::path::Path;
use std::time::{Duration, Instant};

use super::abandoned::Abandoned;
use super::content::{Content, Destination};
use crate::base::control::{Control, Phase, Progress};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::disk::records;
use crate::fs::{Lock, LockMode, Temporary};
use crate::read::cache::Cache;

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// The right to fetch some content for all repos. Its files go before its lock does.
pub(crate) struct ContentLock {
    _files: [Temporary; 2],
    _lock: Lock,
}

impl Cache {
    /// Takes the lock at `path`. Meanwhile it reports the partial in the repo that `writing_to` names.
    pub(super) fn wait_for_writer(
        &self,
        path: &Path,
        writing_to: &dyn Fn() -> Option<Repo>,
        file: &Destination,
        content: &Content,
        control: &Control,
    ) -> Result<Lock> {
        let (mut seen, mut since, mut done_bytes) = (None, Instant::now(), 0);
        loop {
            let patience = control.lock_timeout.saturating_sub(since.elapsed()).min(LOOK_INTERVAL);
            match Lock::acquire(self.layout().area(), path, LockMode::Exclusive, patience, &control.cancel) {
                Err(error) if error.kind() == ErrorKind::Busy => {}
                taken => return taken,
            }
            let partials = writing_to().map(|repo| Abandoned::all(self.layout(), &repo, content)).unwrap_or_default();
            let latest = partials.iter().max_by_key(|partial| partial.stat.modified);
            let now = latest.map(|partial| (partial.stat.modified, partial.stat.size));
            if seen.replace(now).is_some_and(|before| before != now) {
                since = Instant::now();
            } else if since.elapsed() >= control.lock_timeout {
                let waited = control.lock_timeout;
                let cause = format!("another client still holds it after {waited:?}; try again when that one is done");
                return Err(Error::cannot(ErrorKind::Busy, "lock", path, cause));
            }
            done_bytes = latest.map_or(0, Abandoned::rough_bytes).max(done_bytes);
            let progress = Progress {
                phase: Phase::Waiting,
                done_bytes,
                found_bytes: done_bytes,
                total_bytes: content.size,
                total_items: 1,
                ..Progress::default()
            };
            control.report_on(Some(&file.path), progress);
        }
    }

    /// Waits while the same content is fetched for another repo, from which the shared store will then have it.
    ///
    /// It only saves a transfer, so whatever goes wrong, the caller goes on without the lock.
    pub(crate) fn lock_content(&self, file: &Destination, content: &Content, control: &Control) -> Option<ContentLock> {
        /// A smaller file is fetched sooner than it is waited for.
        const SMALLEST: u64 = 64 << 10;
        #[derive(serde::Deserialize, serde::Serialize)]
        struct Holder {
            repo: String,
        }
        let hash = content.xet_hash.as_ref().filter(|_| content.size >= SMALLEST && !content.stays_in_repo)?;
        if !self.may_share(&file.repo).ok()? || self.can_link(&file.repo, content) {
            return None;
        }
        let (lock_path, note) = self.layout().content_lock(hash);
        let holder = || Repo::from_folder_name(&records::read::<Holder>(&note)?.repo).ok();
        let lock = match Lock::attempt(self.layout().area(), &lock_path, LockMode::Exclusive).ok()? {
            Some(lock) => lock,
            // The blob's own lock will do.
            None if holder().as_ref() == Some(&file.repo) => return None,
            None => self.wait_for_writer(&lock_path, &holder, file, content, control).ok()?,
        };
        let _ = records::write(self.layout(), &note, &Holder { repo: file.repo.folder_name() });
        Some(ContentLock { _files: [note, lock_path].map(Temporary::at), _lock: lock })
    }
}
