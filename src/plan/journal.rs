//! What became of each item while a plan runs.

use std::fmt::Display;
use std::path::Path;

use super::{Item, Reason, Report};
use crate::fs::{self, Lock, LockMode, Way};
use crate::{Cache, Control, Error, ErrorKind, Etag, Progress, Repo, Result, layout};

/// Why a step was not taken.
#[derive(Clone, Debug)]
pub(crate) struct Spared {
    pub reason: Reason,
    pub detail: String,
    /// Whether the user lacks the right, so that trying again will not help.
    pub is_refusal: bool,
}

impl Spared {
    pub fn because(reason: Reason, detail: impl Display) -> Self {
        Self { reason, detail: detail.to_string(), is_refusal: false }
    }

    pub fn used_by(link: &Path) -> Self {
        Self::because(Reason::InUse, format_args!("{} leads to it", link.display()))
    }

    pub fn no_manifest() -> Self {
        Self::because(Reason::NoManifest, "its users are not known; repair the cache first")
    }

    pub fn apply_to(self, item: Item) -> Item {
        item.kept(self.reason, self.detail)
    }
}

impl From<Reason> for Spared {
    fn from(reason: Reason) -> Self {
        Self::because(reason, "")
    }
}

impl From<Error> for Spared {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Busy => Self::because(Reason::Busy, error),
            ErrorKind::Cancelled => Reason::Cancelled.into(),
            kind => Self { is_refusal: kind == ErrorKind::PermissionDenied, ..Self::because(Reason::Failed, error) },
        }
    }
}

/// The result of a step: by default, the bytes that it freed.
pub(crate) type Outcome<T = u64> = Result<T, Spared>;

pub(crate) struct Journal<'a> {
    pub items: &'a [Item],
    pub control: &'a Control<'a>,
    outcomes: Vec<Option<Outcome>>,
    progress: Progress,
}

impl<'a> Journal<'a> {
    pub fn new(items: &'a [Item], control: &'a Control<'a>) -> Self {
        let total_items = items.iter().filter(|item| item.is_change()).count() as u64;
        let total_bytes = items.iter().map(|item| item.freed_bytes).sum();
        let progress = Progress { total_items, total_bytes, ..Progress::default() };
        control.report(progress);
        Self { items, control, outcomes: vec![None; items.len()], progress }
    }

    pub fn is_cancelled(&self) -> bool {
        self.control.cancel.is_cancelled()
    }

    pub fn outcome(&self, index: usize) -> Option<&Outcome> {
        self.outcomes[index].as_ref()
    }

    /// A later outcome replaces an earlier one.
    pub fn record(&mut self, index: usize, outcome: Outcome) {
        let freed = outcome.as_ref().map_or(0, |freed| *freed);
        self.progress.done_bytes = self.progress.total_bytes.min(self.progress.done_bytes + freed);
        self.progress.done_items += u64::from(self.outcomes[index].replace(outcome).is_none());
        self.control.report(self.progress);
    }

    /// Takes a step, unless the call is cancelled.
    pub fn attempt(&mut self, index: usize, step: impl FnOnce(&'a Item) -> Outcome) {
        if !self.is_cancelled() {
            self.record(index, step(&self.items[index]));
        }
    }

    pub fn into_report(self) -> Report {
        let settle = |(item, outcome): (&Item, Option<Outcome>)| match outcome {
            _ if !item.is_change() => item.clone(),
            Some(Ok(freed_bytes)) => Item { freed_bytes, ..item.clone() },
            Some(Err(spared)) => spared.apply_to(item.clone()),
            None => item.clone().kept(Reason::Cancelled, ""),
        };
        Report { items: self.items.iter().zip(self.outcomes).map(settle).collect() }
    }
}

fn claim_download(lock: &Path) -> Outcome<Lock> {
    Lock::attempt_existing(lock)?.ok_or_else(|| Spared::because(Reason::Busy, "a download is in progress"))
}

/// The checks that come before any change.
impl Cache {
    /// Keeps this library's writers out of a repo, unless one is in it.
    pub(crate) fn claim_repo(&self, repo: &Repo) -> Outcome<Lock> {
        let path = self.layout().repo_lock(repo);
        let lock = match Lock::attempt(self.layout().area(), &path, LockMode::Exclusive) {
            // A full disk must not prevent freeing it.
            Err(error) if error.kind() == ErrorKind::NoSpace => Lock::attempt_existing(&path),
            lock => lock,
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
        // A hard link on its way into the store is as old as its blob, so no minimum age protects it.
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
