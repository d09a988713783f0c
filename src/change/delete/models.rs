//! Removing and evicting models. Here a model is only a group of files, some of which other groups need too.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::planner::candidate::Removal;
use super::planner::state::Planner;
use crate::change::plan::item::Reason;
use crate::fs;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// The files of one model.
pub(crate) struct ModelFiles<'a> {
    pub info: &'a RepoInfo,
    pub weights: Vec<FileInfo<'a>>,
    /// A projector or a tokenizer, which goes with the last model that needs it.
    pub companions: Vec<FileInfo<'a>>,
    /// Whether the caller named it for removal.
    pub is_named: bool,
    pub last_used: SystemTime,
    /// The revision that it is loaded from, if it is whole.
    pub home: Option<&'a RevisionInfo>,
}

impl<'a> ModelFiles<'a> {
    fn files(&self) -> impl Iterator<Item = FileInfo<'a>> {
        self.weights.iter().chain(&self.companions).copied()
    }

    fn file(&self, file: FileInfo<'a>, reason: Reason) -> Removal<'a> {
        let mut removal = Removal::file(self.info, file);
        removal.item = removal.item.because(reason);
        removal
    }

    /// Lists all its weights as kept when any is protected, since the rest would be of no use.
    fn keep_if_protected(&self, planner: &mut Planner<'a>, reason: Reason) -> bool {
        let Some(spared) = self.weights.iter().find_map(|file| planner.check_protected(self.info, &file.path()).err())
        else {
            return false;
        };
        for file in &self.weights {
            let item = self.file(*file, reason).item;
            if !planner.is_decided(&item.path) && !planner.is_decided(self.info.path()) {
                planner.list(spared.clone().apply_to(item));
            }
        }
        true
    }
}

/// Removes the models for which `goes` is set. A revision that is left with no file goes whole; after an eviction, so
/// does one that is left with no model.
fn remove<'a>(planner: &mut Planner<'a>, models: &[ModelFiles<'a>], goes: &[bool], reason: Reason) {
    let (mut needed, mut going) = (HashSet::new(), HashSet::new());
    for (model, goes) in models.iter().zip(goes) {
        let paths = if *goes { &mut going } else { &mut needed };
        paths.extend(model.files().map(|file| file.path()));
    }
    let may_go = |path: PathBuf| !needed.contains(&path) && (reason != Reason::Named || going.contains(&path));
    let (mut visited, mut whole) = (HashSet::new(), HashSet::new());
    for (model, _) in models.iter().zip(goes).filter(|(_, goes)| **goes) {
        for (position, file) in model.files().enumerate().filter(|(_, file)| !needed.contains(&file.path())) {
            let (info, revision) = (model.info, file.revision);
            // An unfinished download counts on the ref, and on the projector or tokenizer that is there already.
            let is_awaited = planner.is_awaited(revision.path());
            if is_awaited && position >= model.weights.len() {
                continue;
            }
            if visited.insert(revision.path())
                && !is_awaited
                && revision.entries().all(|file| may_go(file.path()))
                && planner.check_protected(info, revision.path()).is_ok()
            {
                planner.remove(Removal::revision(info, revision, reason));
                whole.insert(revision.path());
            }
            if !whole.contains(revision.path()) {
                planner.remove(model.file(file, if position < model.weights.len() { reason } else { Reason::Unused }));
            }
        }
    }
}

pub(super) fn remove_named<'a>(planner: &mut Planner<'a>, models: &[ModelFiles<'a>]) {
    let goes: Vec<bool> =
        models.iter().map(|model| model.is_named && !model.keep_if_protected(planner, Reason::Named)).collect();
    remove(planner, models, &goes, Reason::Named);
}

/// When a revision was last read, or marked by somebody who may not set access times.
pub(super) fn last_use(scan: &Scan, info: &RepoInfo, revision: &RevisionInfo) -> SystemTime {
    let mark = fs::stat(&scan.cache.layout().use_mark(info.repo(), revision.commit()));
    revision.last_accessed().max(fs::system_time(mark.map_or(0, |mark| mark.modified)))
}

/// What a size cap can take.
#[derive(Clone, Copy)]
enum Candidate<'a> {
    Model(usize),
    /// Of a repo that holds no model.
    Revision(&'a RepoInfo, &'a RevisionInfo),
}

/// Takes the least recently used models of `repos`, and revisions of those that have none, until the cap is met.
pub(super) fn evict<'a>(
    planner: &mut Planner<'a>,
    scan: &Scan,
    repos: &[&'a RepoInfo],
    models: &[ModelFiles<'a>],
    max_size: u64,
) {
    const REASON: Reason = Reason::LeastRecentlyUsed;
    let open: HashSet<&Path> = repos.iter().map(|info| info.path()).collect();
    let with_models: HashSet<&Path> = models.iter().map(|model| model.info.path()).collect();
    let (mut candidates, mut users) = (Vec::new(), HashMap::<PathBuf, usize>::new());
    for (index, model) in models.iter().enumerate() {
        model.files().for_each(|file| *users.entry(file.path()).or_default() += 1);
        if open.contains(model.info.path()) {
            candidates.push((model.last_used, Candidate::Model(index)));
        }
    }
    for info in repos.iter().filter(|info| !with_models.contains(info.path())) {
        for revision in info.revisions() {
            candidates.push((last_use(scan, info, revision), Candidate::Revision(info, revision)));
        }
    }
    let mut order: Vec<(i64, usize)> = candidates.iter().map(|(time, _)| fs::nanoseconds(*time)).zip(0..).collect();
    order.sort_unstable();

    // A trial run finds how far to go, and what would be lost for nothing because its bytes stay for others.
    let (mut trial, mut taken) = (planner.clone(), Vec::new());
    for (_, candidate) in order.into_iter().map(|(_, index)| candidates[index]) {
        match candidate {
            _ if trial.size_after() <= max_size => break,
            Candidate::Model(index) if models[index].keep_if_protected(planner, REASON) => continue,
            Candidate::Model(index) => {
                for removal in models[index].files().map(|file| models[index].file(file, REASON)) {
                    if users.get_mut(&removal.item.path).is_some_and(|count| std::mem::replace(count, *count - 1) == 1)
                    {
                        trial.remove(removal);
                    }
                }
            }
            Candidate::Revision(info, revision) => trial.remove(Removal::revision(info, revision, REASON)),
        }
        taken.push(candidate);
    }
    let is_freed = |file: FileInfo| trial.is_gone(&file.content_path(scan.cache.layout()));
    let mut goes = vec![false; models.len()];
    for candidate in taken {
        match candidate {
            Candidate::Model(index) => goes[index] = models[index].weights.iter().copied().any(is_freed),
            Candidate::Revision(info, revision)
                if revision.files().any(is_freed) || !trial.is_gone(revision.path()) =>
            {
                planner.remove(Removal::revision(info, revision, REASON));
            }
            Candidate::Revision(..) => {}
        }
    }
    remove(planner, models, &goes, REASON);
}
