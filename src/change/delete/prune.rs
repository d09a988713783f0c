//! Planning a prune: unused entries and, under a size cap, the least recently used revisions.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::Duration;

use super::models::{ModelFiles, evict, last_use};
use super::planner::candidate::Removal;
use super::planner::state::{Planner, unreadable};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::change::defaults::{DEFAULT_MIN_AGE, DOWNLOAD_IDLE_TIME};
use crate::change::plan::item::{Item, Reason};
use crate::disk::layout;
use crate::fs;
use crate::read::scan::findings::LeftoverKind;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::users::Users;

/// What to prune.
#[derive(Clone, Debug)]
pub struct PruneOptions {
    min_age: Duration,
    keep_last_copy: bool,
    keep_detached: bool,
    max_size: Option<u64>,
    by_model: bool,
    room: Option<u64>,
    protected: BTreeSet<Repo>,
}

impl Default for PruneOptions {
    fn default() -> Self {
        let protected = BTreeSet::new();
        Self {
            min_age: DEFAULT_MIN_AGE,
            keep_last_copy: false,
            keep_detached: false,
            max_size: None,
            by_model: false,
            room: None,
            protected,
        }
    }
}

impl PruneOptions {
    /// The defaults: detached revisions, abandoned partial downloads, unlinked blobs and unused shared files go.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spares younger partial downloads and unlinked blobs, since a client that takes no lock may be at work on them.
    ///
    /// A recorded download is spared until it has been idle for a week, unless this is less than its default.
    pub fn min_age(&mut self, min_age: Duration) -> &mut Self {
        self.min_age = min_age;
        self
    }

    /// Spares a detached revision that has a file which no other revision of its repo has.
    pub fn keep_last_copy(&mut self, on: bool) -> &mut Self {
        self.keep_last_copy = on;
        self
    }

    /// Treats detached revisions like any other: only a size cap takes them. For apps that download by commit.
    pub fn keep_detached(&mut self, on: bool) -> &mut Self {
        self.keep_detached = on;
        self
    }

    /// Also removes the least recently used revisions, until [`Scan::size_on_disk`] is at most this.
    pub fn max_size(&mut self, bytes: u64) -> &mut Self {
        self.max_size = Some(bytes);
        self
    }

    /// Makes a size cap take the least recently used models, one quantization at a time, in place of whole revisions.
    ///
    /// A model in a detached revision then waits its turn like any other. Repos with no model still go by revision.
    pub fn by_model(&mut self, on: bool) -> &mut Self {
        self.by_model = on;
        self
    }

    /// Evicts [by model](Self::by_model) until a download of this many bytes fits on the disk, and under the size cap.
    ///
    /// When it cannot be made to fit, no model is evicted, and [`Plan::meets_cap`](crate::Plan::meets_cap) is false.
    pub fn make_room(&mut self, bytes: u64) -> &mut Self {
        self.room = Some(bytes);
        self
    }

    pub(crate) fn evicts_models(&self) -> bool {
        self.room.is_some() || (self.by_model && self.max_size.is_some())
    }

    /// The size that the cache may have afterwards.
    pub(crate) fn cap(&self, scan: &Scan) -> Option<i128> {
        let for_disk = self
            .room
            .and_then(|_| fs::free_space(scan.cache.root()))
            .map(|free| i128::from(scan.size_on_disk()) + i128::from(free));
        let caps = self.max_size.map(i128::from).into_iter().chain(for_disk);
        caps.min().map(|cap| cap - i128::from(self.room.unwrap_or(0)))
    }

    /// Leaves a repo wholly alone, in whichever letter case it is cached.
    pub fn protect(&mut self, repo: Repo) -> &mut Self {
        self.protected.insert(repo);
        self
    }

    fn protects(&self, repo: &Repo) -> bool {
        self.protected
            .iter()
            .any(|other| other.repo_type() == repo.repo_type() && other.id().eq_ignore_ascii_case(repo.id()))
    }
}

/// The items that remove what no ref leads to, and what `cap` has no room for.
pub(crate) fn plan_unneeded<'a>(
    scan: &'a Scan,
    models: &[ModelFiles<'a>],
    cap: Option<i128>,
    options: &PruneOptions,
    control: &Control,
) -> Result<Vec<Item>> {
    let users = Users::new(scan);
    let mut planner = Planner::new(scan, &users, options.min_age);
    // Where models are evicted, the order of use decides about the only whole copy of one, and no ref does.
    let homes: HashSet<&Path> = models.iter().filter_map(|model| model.home).map(RevisionInfo::path).collect();
    // Protecting a link to a repo protects that repo.
    let aliased = scan.repos().iter().filter(|info| info.is_alias && options.protects(info.repo()));
    let aliased: Vec<_> =
        aliased.filter_map(|info| Some(info.path().canonicalize().ok()?.file_name()?.to_owned())).collect();
    let is_open = |info: &&RepoInfo| {
        !info.is_alias
            && !options.protects(info.repo())
            && !aliased.iter().any(|name| Some(&**name) == info.path().file_name())
    };
    let mut downloads = scan.cache.downloads_in(scan)?;
    downloads.retain(|download| download.is_recorded && !options.protects(&download.repo));
    let idle_time =
        if options.min_age < DEFAULT_MIN_AGE { options.min_age } else { options.min_age.max(DOWNLOAD_IDLE_TIME) };
    planner.spare_downloads(&downloads, idle_time);
    for info in scan.repos().iter().filter(|info| !info.is_alias) {
        control.cancel.check()?;
        if !options.keep_detached {
            prune_detached(&mut planner, info, options, is_open(&info), &homes);
        }
    }
    let repos: Vec<&RepoInfo> = scan.repos().iter().filter(is_open).collect();
    prune_leftovers(&mut planner, scan, &repos, options);
    match cap.and_then(|cap| u64::try_from(cap).ok()) {
        Some(max_size) if options.evicts_models() => {
            let mut evicting = planner.clone();
            evict(&mut evicting, scan, &repos, models, max_size);
            // Nothing is given up for a download that still would not fit.
            if options.room.is_none() || evicting.size_after() <= max_size {
                planner = evicting;
            }
        }
        Some(max_size) => planner = apply_cap(planner, scan, &repos, max_size),
        None => {}
    }
    Ok(planner.finish())
}

fn prune_detached<'a>(
    planner: &mut Planner<'a>,
    info: &'a RepoInfo,
    options: &PruneOptions,
    is_open: bool,
    homes: &HashSet<&Path>,
) {
    let (mut detached, attached): (Vec<_>, Vec<_>) =
        info.revisions().iter().partition(|revision| revision.is_detached() && !homes.contains(revision.path()));
    if detached.is_empty() {
        return;
    }
    detached.sort_by_key(|revision| Reverse(revision.last_modified()));
    let mut names: HashSet<&Path> =
        attached.into_iter().flat_map(RevisionInfo::files).map(|file| file.name()).collect();
    for revision in detached {
        if planner.is_decided(revision.path()) {
            continue;
        }
        let mut candidate = Removal::revision(info, revision, Reason::Detached);
        let last_copies: Vec<_> = revision.files().filter(|file| names.insert(file.name())).collect();
        if let Some(largest) = last_copies.iter().max_by_key(|file| file.size()) {
            let others =
                if last_copies.len() > 1 { format!(" and {} more", last_copies.len() - 1) } else { String::new() };
            candidate.item.detail = format!("it holds the last copy of {}{others}", largest.name().display());
            candidate.item.is_last_copy = true;
        }
        if !is_open {
            planner.list(candidate.item.kept(Reason::Protected, ""));
        } else if info.has_unreadable_part {
            planner.list(unreadable(info).apply_to(candidate.item));
        } else if let Some(path) = info.damaged_refs.first() {
            let detail =
                format!("the damaged ref {} may be meant to name it; mend or remove that ref first", path.display());
            planner.list(candidate.item.kept(Reason::Damaged, detail));
        } else if candidate.item.is_last_copy && options.keep_last_copy {
            let detail = candidate.item.detail.clone();
            planner.list(candidate.item.kept(Reason::LastCopy, detail));
        } else {
            planner.remove(candidate);
        }
    }
}

fn prune_leftovers<'a>(planner: &mut Planner<'a>, scan: &'a Scan, repos: &[&'a RepoInfo], options: &PruneOptions) {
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
        let is_old = || fs::stat_entry(info.path()).is_ok_and(|stat| stat.age() >= options.min_age);
        if info.revisions().is_empty() && !info.has_unreadable_part && is_old() {
            planner.remove_if_empty(info);
        }
    }
}

fn apply_cap<'a>(mut planner: Planner<'a>, scan: &Scan, repos: &[&'a RepoInfo], max_size: u64) -> Planner<'a> {
    let all = repos.iter().flat_map(|&info| info.revisions().iter().map(move |revision| (info, revision)));
    let mut candidates: Vec<_> = all.filter(|(_, revision)| !planner.is_decided(revision.path())).collect();
    candidates.sort_by_cached_key(|(info, revision)| {
        (last_use(scan, info, revision), !revision.is_detached(), revision.last_modified())
    });
    let evict = |planner: &mut Planner<'a>, candidates: &[(&'a RepoInfo, &'a RevisionInfo)]| {
        for (info, revision) in candidates {
            if planner.size_after() <= max_size {
                break;
            }
            let candidate = Removal::revision(info, revision, Reason::LeastRecentlyUsed);
            match planner.check_worth_evicting(revision) {
                Ok(()) => planner.remove(candidate),
                Err(spared) => planner.list(spared.apply_to(candidate.item)),
            }
        }
    };
    // A revision whose bytes all stay for the sake of others would be lost for nothing. A trial run finds those.
    let mut trial = planner.clone();
    evict(&mut trial, &candidates);
    candidates.retain(|(_, revision)| {
        let frees_something = || revision.files().any(|file| trial.is_gone(&file.content_path(scan.cache.layout())));
        trial.is_decided(revision.path()) && (!trial.is_gone(revision.path()) || frees_something())
    });
    evict(&mut planner, &candidates);
    planner
}
