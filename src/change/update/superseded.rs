//! Removing what an update has replaced.

use std::collections::{BTreeMap, HashSet};

use super::compare::{Update, UpdateState};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::change::defaults::DEFAULT_MIN_AGE;
use crate::change::delete::execute::Deletion;
use crate::change::delete::planner::candidate::Removal;
use crate::change::delete::planner::state::Planner;
use crate::change::delete::summary::summarize;
use crate::change::plan::item::{Intent, Item, Reason};
use crate::change::plan::proposal::Plan;
use crate::change::plan::removed::Summary;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::model::inventory;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::run::ScanOptions;

impl Cache {
    /// Plans the removal of the old versions of what was updated.
    ///
    /// An old version goes only when the ref has moved and no root reaches it. So it stays while its successor is not
    /// whole or lacks the projector, the config or the tokenizer. A file that is gone upstream stays too.
    pub fn plan_delete_superseded(&self, updates: &[Update], control: &Control) -> Result<Plan> {
        let (scan, options) = (self.scan(&ScanOptions::new(), control)?, RootOptions::ALL);
        let (items, summary) = plan_superseded(&Survey::new(&scan, &options)?, updates);
        Ok(Plan::new(scan, items, Deletion(options)).with_summary(summary))
    }
}

fn plan_superseded<'a>(survey: &'a Survey<'a>, updates: &[Update]) -> (Vec<Item>, Summary) {
    let mut planner = Planner::new(survey, DEFAULT_MIN_AGE);
    let mut by_revision: BTreeMap<_, Vec<&Update>> = BTreeMap::new();
    for update in updates.iter().filter(|it| matches!(it.state, UpdateState::Changed | UpdateState::Incidental)) {
        by_revision.entry((&update.repo, &update.old_commit)).or_default().push(update);
    }
    for ((repo, old_commit), updates) in by_revision {
        let Some(info) = survey.scan.repo(repo) else { continue };
        let is_new = |new: &&RevisionInfo| updates[0].new_commit.as_ref().is_some_and(|it| it.as_str() == new.commit());
        let new = inventory::named_by(info, &updates[0].ref_name).filter(is_new);
        if let Some((old, new)) = info.revision(old_commit).filter(|old| old.is_detached()).zip(new) {
            remove_replaced(&mut planner, info, (old, new), &updates);
        }
    }
    let items = planner.finish();
    let summary = summarize(survey, &items);
    (items, summary)
}

fn remove_replaced<'a>(
    planner: &mut Planner<'a>,
    info: &'a RepoInfo,
    (old, new): (&'a RevisionInfo, &RevisionInfo),
    updates: &[&Update],
) {
    let is_in_new = |name: &[u8]| new.entry(name).is_some_and(|file| file.stat().is_file());
    let done = updates.iter().filter(|update| update.files.iter().all(|name| is_in_new(name.as_bytes())));
    let replaced: HashSet<&[u8]> = done.flat_map(|update| &update.replaced).map(|name| name.as_bytes()).collect();
    let is_free =
        |planner: &Planner<'a>, file: FileInfo| planner.check_roots(info, &file.path(), Intent::Supersede).is_ok();
    // A model stays whole or not at all.
    let versions = planner.survey.models(info).iter().filter_map(|model| model.version_in(old.commit()));
    let staying = versions.filter(|version| !version.weights().all(|file| is_free(planner, file)));
    let needed: HashSet<&[u8]> =
        staying.flat_map(|version| version.files()).map(|(file, _)| file.entry.name.as_bytes()).collect();
    let goes = |file: &FileInfo| {
        let name = file.entry.name.as_bytes();
        (is_in_new(name) || replaced.contains(name)) && !needed.contains(name) && is_free(planner, *file)
    };
    let files: Vec<FileInfo> = old.files().filter(goes).collect();
    if files.len() == old.files().len() && planner.check_roots(info, old.path(), Intent::Supersede).is_ok() {
        planner.remove(Removal::revision(info, old, Reason::Named).intending(Intent::Supersede));
    } else {
        files
            .into_iter()
            .for_each(|file| planner.remove(Removal::file(info, file, Reason::Named).intending(Intent::Supersede)));
    }
}
