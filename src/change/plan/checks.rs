//! The locks and checks that come before any change.

use std::path::Path;
use std::time::Duration;

use super::execution::{Outcome, Spared};
use super::item::Reason;
use crate::base::control::Cancel;
use crate::base::error::ErrorKind;
use crate::base::names::hash::Etag;
use crate::base::names::repo::Repo;
use crate::disk::layout;
use crate::fs::{self, Lock, LockMode, Way};
use crate::read::cache::Cache;

/// A writer takes the repo's lock only to change names, which is over within this long.
const MOMENT: Duration = Duration::from_millis(500);

fn claim_download(lock: &Path) -> Outcome<Lock> {
    Lock::attempt_existing(lock)?.ok_or_else(|| Spared::because(Reason::Busy, "a download is in progress"))
}

/// The checks that come before any change.
impl Cache {
    /// Keeps this library's writers out of a repo, unless one is in it.
    pub(crate) fn claim_repo(&self, repo: &Repo) -> Outcome<Lock> {
        let path = self.layout().repo_lock(repo);
        let lock = match Lock::acquire(self.layout().area(), &path, LockMode::Exclusive, MOMENT, &Cancel::new()) {
            Err(error) if error.kind() == ErrorKind::Busy => Ok(None),
            // A full disk must not prevent freeing it.
            Err(error) if error.kind() == ErrorKind::NoSpace => Lock::attempt_existing(&path),
            lock => lock.map(Some),
        };
        lock?.ok_or_else(|| Spared::because(Reason::Busy, "another program is at work in the repo"))
    }

    /// Keeps every locking client away from a blob, unless one is writing it.
    pub(crate) fn claim_blob(&self, repo: Option<&Repo>, etag: Option<&Etag>) -> Outcome<Lock> {
        let Some((repo, etag)) = repo.zip(etag) else { return Ok(Lock::nothing()) };
        claim_download(&self.layout().swift_locks(repo).join(format!("{etag}.lock")))?;
        claim_download(&self.layout().etag_lock(repo, etag))
    }

    /// Fails while swift-huggingface downloads into the repo. It may keep its partial file elsewhere.
    pub(crate) fn require_no_swift_download(&self, repo: &Repo) -> Outcome<()> {
        let mut locks = std::fs::read_dir(self.layout().swift_locks(repo)).into_iter().flatten().flatten();
        locks.try_for_each(|lock| claim_download(&lock.path()).map(drop))
    }

    /// Keeps away whoever may be writing a partial download or a temporary file.
    pub(crate) fn claim_partial(&self, repo: Option<&Repo>, path: &Path) -> Outcome<Lock> {
        let name = layout::etag_of_partial(path);
        let Some(hash) = name.as_ref().and_then(|name| layout::shared_of_path(&path.with_file_name(name.as_str())))
        else {
            return self.claim_blob(repo, name.as_ref());
        };
        // A hard link on its way into the shared store is as old as its blob, so no minimum age protects it.
        let lock = Lock::attempt_existing(&self.layout().shared_lock(&hash))?;
        lock.ok_or_else(|| Spared::because(Reason::Busy, "a file is being shared"))
    }

    /// The entry, if only real folders lie between it and the root.
    pub(crate) fn reach<'p>(&self, path: &'p Path) -> Outcome<fs::Beneath<'p>> {
        match fs::way(self.root(), path)? {
            Way::Open(entry) => Ok(entry),
            Way::Missing => Err(Reason::Vanished.into()),
            Way::ThroughLink => Err(Reason::BehindLink.into()),
        }
    }

    pub(crate) fn remove_entry(&self, path: &Path) -> Outcome {
        self.reach(path)?.remove()?.ok_or(Reason::Vanished.into())
    }
}

/// `now`, if it is the file that was seen before.
pub(crate) fn unchanged(now: Option<fs::Stat>, seen: &fs::Stat) -> Outcome<fs::Stat> {
    let now = now.ok_or(Reason::Vanished)?;
    if now.is_unchanged_from(seen) { Ok(now) } else { Err(Reason::Changed.into()) }
}
