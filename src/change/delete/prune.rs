//! Planning a prune: leftovers and replaced revisions and then, if asked, what was least recently used.

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, SystemTime};

use super::evict::{Goal, evict};
use super::execute::Deletion;
use super::planner::candidate::Removal;
use super::planner::state::{Planner, unreadable};
use super::summary::summarize;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::change::defaults::{DEFAULT_MIN_AGE, DOWNLOAD_IDLE_TIME};
use crate::change::plan::item::{Intent, Item, Reason};
use crate::change::plan::proposal::Plan;
use crate::change::plan::removed::Summary;
use crate::change::roots::set::RootKind;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::disk::layout;
use crate::fs;
use crate::read::cache::Cache;
use crate::read::scan::findings::LeftoverKind;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

/// What to prune.
///
/// A size here counts partial downloads too: it is [`Scan::size_on_disk`] and [`Scan::partial_bytes`] together.
#[derive(Clone, Debug, Default)]
pub struct PruneOptions {
    min_age: Option<Duration>,
    detached: bool,
    keep_last_copy: bool,
    max_size: Option<u64>,
    room: Option<u64>,
    free_bytes: u64,
    free_percent: f64,
    older_than: Option<Duration>,
    protected: BTreeSet<Repo>,
}

impl PruneOptions {
    /// The defaults: only leftovers go, and revisions that newer ones have replaced and that nobody has used since.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spares younger partial downloads and unlinked blobs, since a client that takes no lock may be at work on them.
    ///
    /// A recorded download is spared until it has been idle for a week, unless this is less than its default.
    pub fn min_age(&mut self, min_age: Duration) -> &mut Self {
        self.min_age = Some(min_age);
        self
    }

    /// Also takes every other revision that no ref names, as `hf cache prune` does, unless it is in use or kept.
    pub fn detached(&mut self, on: bool) -> &mut Self {
        self.detached = on;
        self
    }

    /// With [`detached`](Self::detached), still spares a revision that has the last copy of a model or a file.
    pub fn keep_last_copy(&mut self, on: bool) -> &mut Self {
        self.keep_last_copy = on;
        self
    }

    /// Also evicts the least recently used models, and revisions that have none, until the cache is at most this large.
    pub fn max_size(&mut self, bytes: u64) -> &mut Self {
        self.max_size = Some(bytes);
        self
    }

    /// Evicts until a download of this many bytes fits on the disk, and under the size cap.
    ///
    /// When it cannot be made to fit, nothing is evicted, and [`Plan::meets_cap`] is false.
    pub fn make_room(&mut self, bytes: u64) -> &mut Self {
        self.room = Some(bytes);
        self
    }

    /// Evicts until this many bytes of the cache have gone.
    pub fn free(&mut self, bytes: u64) -> &mut Self {
        self.free_bytes = bytes;
        self
    }

    /// Evicts until this much of the cache has gone, from 0 to 100.
    pub fn free_percent(&mut self, percent: f64) -> &mut Self {
        self.free_percent = percent;
        self
    }

    /// Evicts all that has not been used for this long.
    pub fn older_than(&mut self, age: Duration) -> &mut Self {
        self.older_than = Some(age);
        self
    }

    /// Leaves a repo wholly alone in this prune, in whichever letter case it is cached. [`Cache::keep`] lasts.
    pub fn protect(&mut self, repo: Repo) -> &mut Self {
        self.protected.insert(repo);
        self
    }

    /// The size that the cache may have afterwards.
    fn cap(&self, scan: &Scan, size: u64) -> Option<i128> {
        let for_disk = self.room.and_then(|_| fs::free_space(scan.cache.root())).map(|free| size.saturating_add(free));
        let with_room =
            self.max_size.into_iter().chain(for_disk).map(|cap| i128::from(cap) - i128::from(self.room.unwrap_or(0)));
        let share = (size as f64 * self.free_percent.clamp(0.0, 100.0) / 100.0).ceil() as u64;
        let to_free = Some(self.free_bytes.max(share.min(size))).filter(|bytes| *bytes > 0);
        with_room.chain(to_free.map(|bytes| i128::from(size) - i128::from(bytes))).min()
    }
}

impl Cache {
    /// Plans the removal of leftovers and of replaced revisions and, as the options say, of what was least recently used.
    ///
    /// What a root reaches stays, and the plan lists it with the root's reason.
    pub fn plan_prune(&self, options: &PruneOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let min_age = options.min_age.unwrap_or(DEFAULT_MIN_AGE);
        let idle_time = if min_age < DEFAULT_MIN_AGE { min_age } else { min_age.max(DOWNLOAD_IDLE_TIME) };
        let roots = RootOptions { is_by_name: false, idle_time, protected: options.protected.clone() };
        let size = scan.size_on_disk().saturating_add(scan.partial_bytes());
        let cap = options.cap(&scan, size);
        let (items, summary, detached_bytes) = plan(&Survey::new(&scan, &roots)?, options, cap, control)?;
        Ok(Plan::new(scan, items, Deletion(roots))
            .with_summary(summary)
            .with_cap(cap, size)
            .with_detached_bytes(detached_bytes))
    }
}

/// The items, their summary, and what `--detached` would free besides.
fn plan<'a>(
    survey: &'a Survey<'a>,
    options: &PruneOptions,
    cap: Option<i128>,
    control: &Control,
) -> Result<(Vec<Item>, Summary, u64)> {
    let (scan, min_age) = (survey.scan, options.min_age.unwrap_or(DEFAULT_MIN_AGE));
    let (mut planner, own) = (Planner::new(survey, min_age), || scan.repos().iter().filter(|info| !info.is_alias));
    planner.spare_downloads();
    let mut spared = Vec::new();
    for info in own() {
        control.cancel.check()?;
        prune_detached(&mut planner, info, options, &mut spared);
    }
    let repos: Vec<&RepoInfo> = own().filter(|info| !survey.is_protected(info.repo())).collect();
    prune_leftovers(&mut planner, scan, &repos, min_age);

    let cutoff = options.older_than.map(|age| SystemTime::now().checked_sub(age).unwrap_or(SystemTime::UNIX_EPOCH));
    let goal = Goal { max_size: cap.map(|cap| cap.max(0).try_into().unwrap_or(u64::MAX)), cutoff };
    let before = options.room.map(|_| planner.clone());
    evict(&mut planner, &repos, goal);
    // Nothing is given up for a download that still would not fit.
    if let Some(before) = before.filter(|_| cap.is_some_and(|cap| i128::from(planner.size_after()) > cap)) {
        planner = before;
        evict(&mut planner, &repos, Goal { max_size: None, cutoff });
    }
    let detached_bytes = if options.detached { 0 } else { detached_bytes(&planner, &spared) };
    spared.into_iter().for_each(|removal| planner.spare(removal.item));
    let items = planner.finish();
    let summary = summarize(survey, &items);
    Ok((items, summary, detached_bytes))
}

fn detached_bytes<'a>(planner: &Planner<'a>, spared: &[Removal<'a>]) -> u64 {
    let is_weakly_held =
        |it: &&Removal| matches!(it.item.reason, Reason::LastCopy | Reason::Pinned | Reason::StillUsed);
    let mut candidates =
        spared.iter().filter(is_weakly_held).filter(|it| !planner.has_touched(it.item.path.as_path())).peekable();
    let Some(mut trial) = candidates.peek().map(|_| planner.clone()) else { return 0 };
    candidates.filter_map(Removal::again).for_each(|removal| trial.remove(removal.intending(Intent::Detach)));
    planner.size_after().saturating_sub(trial.size_after())
}

/// Those that stay go into `spared`, and are listed last, since the evictor may still take them.
fn prune_detached<'a>(
    planner: &mut Planner<'a>,
    info: &'a RepoInfo,
    options: &PruneOptions,
    spared: &mut Vec<Removal<'a>>,
) {
    let intent = if options.detached { Intent::Detach } else { Intent::Prune };
    for revision in info.revisions().iter().filter(|revision| revision.is_detached()) {
        let mut removal = Removal::revision(info, revision, Reason::Detached).intending(intent);
        let last_copy = planner.survey.roots(info).reaching(revision.path()).find(|root| root.kind == RootKind::Newest);
        (removal.item.is_last_copy, removal.item.detail) =
            (last_copy.is_some(), last_copy.map(|it| it.why.clone()).unwrap_or_default());
        let item = if planner.survey.is_protected(info.repo()) {
            removal.item.kept(Reason::Protected, "")
        } else if info.has_unreadable_part {
            unreadable(info).apply_to(removal.item)
        } else if let Some(path) = info.damaged_refs.first() {
            let detail =
                format!("the damaged ref {} may be meant to name it; mend or remove that ref first", path.display());
            removal.item.kept(Reason::Damaged, detail)
        } else if let Err(root) = planner.check_roots(info, revision.path(), intent) {
            root.apply_to(removal.item)
        } else if let Some(root) = last_copy.filter(|_| options.keep_last_copy) {
            root.spared().apply_to(removal.item)
        } else {
            planner.remove(removal);
            continue;
        };
        spared.push(Removal { item, ..removal });
    }
}

fn prune_leftovers<'a>(planner: &mut Planner<'a>, scan: &'a Scan, repos: &[&'a RepoInfo], min_age: Duration) {
    let mut littered = HashSet::new();
    for leftover in scan.leftovers() {
        match (&leftover.repo, leftover.kind) {
            (Some(repo), _) => drop(littered.insert(repo)),
            (None, LeftoverKind::Partial) => planner.remove_partial(leftover),
            (None, _) => {
                if let Some(file) = layout::shared_of_path(&leftover.path).and_then(|hash| scan.shared_file(&hash)) {
                    planner.release_shared(&file.hash, Reason::Unlinked, None, None);
                }
            }
        }
    }
    for info in repos {
        planner.enter(info);
        if littered.contains(info.repo()) {
            planner.remove_leftovers(info);
        }
        let is_old = || fs::stat_entry(info.path()).is_ok_and(|stat| stat.age() >= min_age);
        if info.revisions().is_empty() && !info.has_unreadable_part && is_old() {
            planner.remove_if_empty(info);
        }
    }
}
