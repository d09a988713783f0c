//! The evictor: what goes first when the cache must shrink. It takes the least recently used, and stops when it may.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, SystemTime};

use super::models::{Going, entry_of, is_documentation};
use super::planner::candidate::Removal;
use super::planner::state::Planner;
use crate::change::plan::item::{Intent, Reason};
use crate::model::inventory::Version;
use crate::model::last_use;
use crate::read::scan::entry::Entry;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::write::download::Download;

const REASON: Reason = Reason::LeastRecentlyUsed;
/// Files that were used within this long of a model's last use were used with it.
const SAME_USE: Duration = Duration::from_secs(3600);

/// When to stop.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The most that the cache may have afterwards, with its partial downloads.
    pub max_size: Option<u64>,
    /// All that was last used before this goes.
    pub cutoff: Option<SystemTime>,
}

#[derive(Clone, Copy)]
enum Unit<'a> {
    Download(&'a Download),
    Model(&'a Version<'a>),
    /// What a revision has besides its models. That goes only after them, since they may load it.
    Revision(&'a RevisionInfo),
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    info: &'a RepoInfo,
    unit: Unit<'a>,
    last_used: SystemTime,
    /// Whether it goes with the last model of its revision, even once the goal is met.
    goes_along: bool,
}

/// A run that removes file by file, to find how far to go.
struct Trial<'a> {
    planner: Planner<'a>,
    /// For each file, how many models that stay have it.
    users: HashMap<*const Entry, usize>,
    /// For each revision that has models, how many of them stay.
    models_left: HashMap<*const RevisionInfo, usize>,
}

fn candidates_in<'a>(planner: &Planner<'a>, info: &'a RepoInfo, trial: &mut Trial<'a>, found: &mut Vec<Candidate<'a>>) {
    let (survey, mut latest) = (planner.survey, HashMap::<&str, SystemTime>::new());
    let (models, records) = (survey.models(info), survey.records(info));
    let mut add = |unit, last_used, goes_along| found.push(Candidate { info, unit, last_used, goes_along });
    let mut awaited: HashMap<(&str, &[u8]), SystemTime> = HashMap::new();
    for download in survey.downloads_into(info).into_iter().filter(|download| survey.is_recent(download)) {
        add(Unit::Download(download), download.last_modified, false);
        let (commit, files) =
            (download.commit.as_ref().map_or("", |it| it.as_str()), download.files.iter().chain(&download.found_files));
        awaited.extend(files.map(|file| ((commit, file.path.as_bytes()), download.last_modified)));
    }
    // What a download has fetched was wanted for as long as that went on.
    let wanted = |file: FileInfo| awaited.get(&(file.revision.commit(), file.entry.name.as_bytes())).copied();
    for model in models {
        for version in model.versions.iter().rev().filter(|version| !planner.is_gone(version.revision.path())) {
            let time = version
                .weights()
                .filter_map(wanted)
                .fold(last_use::of_version(records, model, version), SystemTime::max);
            latest.entry(version.revision.commit()).and_modify(|it| *it = time.max(*it)).or_insert(time);
            version.files().for_each(|(file, _)| *trial.users.entry(entry_of(file)).or_default() += 1);
            *trial.models_left.entry(version.revision).or_default() += 1;
            add(Unit::Model(version), time, false);
        }
    }
    // Of two that were used at once, the one that no ref names is the older.
    let (detached, named): (Vec<_>, Vec<_>) = info.revisions().iter().partition(|revision| revision.is_detached());
    for revision in detached.into_iter().chain(named).filter(|revision| !planner.is_gone(revision.path())) {
        let is_own = |file: &FileInfo| {
            models.is_empty() || !(trial.users.contains_key(&entry_of(*file)) || is_documentation(*file))
        };
        let own = || revision.files().filter(is_own);
        let time = own().filter_map(wanted).fold(last_use::of_files(records, own()), SystemTime::max);
        match latest.get(revision.commit()) {
            Some(&latest) if time <= latest + SAME_USE => add(Unit::Revision(revision), latest, true),
            // Documentation alone goes with the repo's last model.
            None if !models.is_empty() && own().next().is_none() => {}
            _ => add(Unit::Revision(revision), time, false),
        }
    }
}

impl<'a> Trial<'a> {
    /// Whether it could be taken. `real` lists what a root spares.
    fn take(&mut self, real: &mut Planner<'a>, Candidate { info, unit, .. }: Candidate<'a>) -> bool {
        match unit {
            Unit::Download(download) => self.planner.end_download(download, REASON),
            Unit::Model(version) => {
                let files: Vec<FileInfo> = version.weights().collect();
                real.ended.clone_from(&self.planner.ended);
                if real.check_model(info, version, REASON).is_err() || !real.is_worth_evicting(info, &files, None) {
                    return false;
                }
                self.models_left.entry(version.revision).and_modify(|left| *left -= 1);
                for (file, _) in version.files() {
                    if *self.users.entry(entry_of(file)).and_modify(|users| *users -= 1).or_default() == 0 {
                        self.planner.remove(Removal::file(info, file, REASON));
                    }
                }
                true
            }
            Unit::Revision(revision) => match self.models_left.get(&std::ptr::from_ref(revision)) {
                Some(1..) => false,
                Some(0) if self.planner.check_roots(info, revision.path(), Intent::Evict).is_err() => false,
                Some(0) => {
                    revision.entries().for_each(|file| self.planner.remove(Removal::file(info, file, REASON)));
                    true
                }
                None => {
                    if let Err(spared) = self.planner.check_roots(info, revision.path(), Intent::Evict) {
                        real.spare(spared.apply_to(Removal::revision(info, revision, REASON).item));
                        return false;
                    }
                    let is_worth_it = real.is_worth_evicting(info, &Vec::from_iter(revision.files()), Some(revision));
                    is_worth_it.then(|| self.planner.remove(Removal::revision(info, revision, REASON))).is_some()
                }
            },
        }
    }
}

fn apply<'a>(planner: &mut Planner<'a>, taken: &[Candidate<'a>]) {
    let mut by_repo: BTreeMap<_, (&RepoInfo, Going)> = BTreeMap::new();
    let mut revisions = Vec::new();
    for &Candidate { info, unit, last_used, .. } in taken {
        let new = || (info, Going { reason: REASON, versions: Vec::new(), revisions: HashSet::new() });
        let going = &mut by_repo.entry(info.repo()).or_insert_with(new).1;
        match unit {
            Unit::Download(download) => _ = planner.end_download(download, REASON),
            Unit::Model(version) => going.versions.push((version, Some(last_used))),
            Unit::Revision(revision) => {
                going.revisions.insert(revision.path());
                revisions.push((info, revision, last_used));
            }
        }
    }
    let mut with_models = HashSet::new();
    for (info, going) in by_repo.into_values() {
        with_models.extend(planner.survey.models(info).iter().flat_map(|it| &it.versions).map(|it| it.revision.path()));
        planner.remove_models(info, &going);
    }
    for (info, revision, last_used) in revisions.into_iter().filter(|it| !with_models.contains(it.1.path())) {
        planner.remove(Removal::revision(info, revision, REASON).last_used(Some(last_used)));
    }
}

/// Takes from `repos` until the goal is met, or nothing more may go.
pub(super) fn evict<'a>(planner: &mut Planner<'a>, repos: &[&'a RepoInfo], goal: Goal) {
    let is_over = |planner: &Planner| goal.max_size.is_some_and(|max_size| planner.size_after() > max_size);
    if !is_over(planner) && goal.cutoff.is_none() {
        return;
    }
    let mut trial = Trial { planner: planner.clone(), users: HashMap::new(), models_left: HashMap::new() };
    let mut candidates = Vec::new();
    repos.iter().for_each(|info| candidates_in(planner, info, &mut trial, &mut candidates));
    candidates.sort_by_key(|candidate| candidate.last_used);
    let is_stale = |candidate: &Candidate| goal.cutoff.is_some_and(|cutoff| candidate.last_used < cutoff);
    let ended = planner.ended.clone();
    candidates.retain(|it| (it.goes_along || is_stale(it) || is_over(&trial.planner)) && trial.take(planner, *it));
    planner.ended = ended;

    // What would free nothing, since its bytes stay for something newer, is not lost for nothing.
    let is_freed = |file: FileInfo| trial.planner.is_gone(&file.content_path(planner.survey.scan.cache.layout()));
    let frees = |candidate: &Candidate, counts_all_files: bool| match candidate.unit {
        _ if is_stale(candidate) || candidate.goes_along => true,
        Unit::Download(_) => true,
        Unit::Model(version) if counts_all_files => version.files().any(|(file, _)| is_freed(file)),
        Unit::Model(version) => version.weights().any(is_freed),
        Unit::Revision(revision) => revision.files().any(is_freed),
    };
    let plans = [false, true].map(|all| candidates.iter().copied().filter(|it| frees(it, all)).collect::<Vec<_>>());
    if plans[0].len() < plans[1].len() && !is_over(&trial.planner) {
        let mut sparing = planner.clone();
        apply(&mut sparing, &plans[0]);
        if is_over(&sparing) {
            return apply(planner, &plans[1]);
        }
    }
    apply(planner, &plans[0]);
}
