//! Planning a prune: unused entries and, under a size cap, the least recently used revisions.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::Duration;

use super::execute::Deletion;
use super::planner::candidate::Removal;
use super::planner::state::{Planner, unreadable};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::change::defaults::{DEFAULT_MIN_AGE, DOWNLOAD_IDLE_TIME};
use crate::change::plan::item::Reason;
use crate::change::plan::proposal::Plan;
use crate::disk::cache::Cache;
use crate::disk::layout;
use crate::fs;
use crate::read::scan::findings::LeftoverKind;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::run::ScanOptions;
use crate::read::scan::users::Users;

/// What to prune.
#[derive(Clone, Debug)]
pub struct PruneOptions {
    min_age: Duration,
    keep_last_copy: bool,
    keep_detached: bool,
    max_size: Option<u64>,
    protected: BTreeSet<Repo>,
}

impl Default for PruneOptions {
    fn default() -> Self {
        let protected = BTreeSet::new();
        Self { min_age: DEFAULT_MIN_AGE, keep_last_copy: false, keep_detached: false, max_size: None, protected }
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

impl Cache {
    /// Plans the removal of what no ref leads to and, with a size cap, of the least recently used revisions.
    pub fn plan_prune(&self, options: &PruneOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let users = Users::new(&scan);
        let mut planner = Planner::new(&scan, &users, options.min_age);
        // Protecting a link to a repo protects that repo.
        let aliased = scan.repos().iter().filter(|info| info.is_alias && options.protects(info.repo()));
        let aliased: Vec<_> =
            aliased.filter_map(|info| Some(info.path().canonicalize().ok()?.file_name()?.to_owned())).collect();
        let is_open = |info: &&RepoInfo| {
            !info.is_alias
                && !options.protects(info.repo())
                && !aliased.iter().any(|name| Some(&**name) == info.path().file_name())
        };
        let mut downloads = self.downloads_in(&scan)?;
        downloads.retain(|download| download.is_recorded && !options.protects(&download.repo));
        let idle_time =
            if options.min_age < DEFAULT_MIN_AGE { options.min_age } else { options.min_age.max(DOWNLOAD_IDLE_TIME) };
        planner.spare_downloads(&downloads, idle_time);
        for info in scan.repos().iter().filter(|info| !info.is_alias) {
            control.cancel.check()?;
            if !options.keep_detached {
                prune_detached(&mut planner, info, options, is_open(&info));
            }
        }
        let repos: Vec<&RepoInfo> = scan.repos().iter().filter(is_open).collect();
        prune_leftovers(&mut planner, &scan, &repos, options);
        if let Some(max_size) = options.max_size {
            planner = apply_cap(planner, &scan, &repos, max_size);
        }
        let items = planner.finish();
        Ok(Plan::new(scan, items, Deletion).with_cap(options.max_size))
    }
}

fn prune_detached<'a>(planner: &mut Planner<'a>, info: &'a RepoInfo, options: &PruneOptions, is_open: bool) {
    let (mut detached, attached): (Vec<_>, Vec<_>) =
        info.revisions().iter().partition(|revision| revision.is_detached());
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
        let mark = fs::stat(&scan.cache.layout().use_mark(info.repo(), revision.commit()));
        let last_use = revision.last_accessed().max(fs::system_time(mark.map_or(0, |mark| mark.modified)));
        (last_use, !revision.is_detached(), revision.last_modified())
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
