//! Removing models: their weights, and the files that no other model needs.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::SystemTime;

use super::planner::candidate::Removal;
use super::planner::state::Planner;
use crate::change::plan::execution::Outcome;
use crate::change::plan::item::{Intent, Reason};
use crate::model::inventory::Version;
use crate::model::revision::as_name;
use crate::model::select::kind::{Kind, kind_of};
use crate::model::select::part::FileRole;
use crate::read::scan::entry::Entry;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// A README or a picture, which is of no use without a model.
pub(crate) fn is_documentation(file: FileInfo) -> bool {
    as_name(file.name()).is_some_and(|name| kind_of(name) == Kind::Documentation)
}

/// Tells a file from its namesakes in other revisions.
pub(crate) fn entry_of(file: FileInfo) -> *const Entry {
    file.entry
}

/// Why models go, and what goes with them.
pub(super) struct Going<'m, 'a> {
    pub reason: Reason,
    /// Each with its last use, if that is why.
    pub versions: Vec<(&'m Version<'a>, Option<SystemTime>)>,
    /// The revisions whose other files go too, once they have no model.
    pub revisions: HashSet<&'a Path>,
}

impl<'a> Planner<'a> {
    /// Fails when a root reaches any of a model's weights, and lists them all as kept: the rest would be of no use.
    pub(super) fn check_model(&mut self, info: &'a RepoInfo, version: &Version<'a>, reason: Reason) -> Outcome<()> {
        let checked = version.weights().try_for_each(|file| self.check_roots(info, &file.path(), reason.into()));
        if let Err(spared) = &checked {
            for item in version.weights().map(|file| Removal::file(info, file, reason).item) {
                if !self.is_decided(&item.path) && !self.is_decided(info.path()) {
                    self.list(spared.clone().apply_to(item));
                }
            }
        }
        checked
    }

    /// A revision that is left with only documentation goes whole, unless the repo's other models need its ref.
    pub(super) fn remove_models(&mut self, info: &'a RepoInfo, going: &Going<'_, 'a>) {
        let (reason, all) = (going.reason, self.survey.models(info));
        // What only follows from a named removal must not end a paused download.
        let implied = if reason == Reason::Named { Intent::Implied } else { reason.into() };
        let chosen: HashSet<*const Version> =
            going.versions.iter().map(|(version, _)| std::ptr::from_ref(*version)).collect();
        let staying: Vec<&Version> =
            all.iter().flat_map(|it| &it.versions).filter(|it| !chosen.contains(&std::ptr::from_ref(*it))).collect();
        let needed: HashSet<_> =
            staying.iter().flat_map(|version| version.files()).map(|(file, _)| entry_of(file)).collect();
        let mut by_revision: BTreeMap<&str, (&RevisionInfo, Vec<_>)> = BTreeMap::new();
        for entry in &going.versions {
            by_revision.entry(entry.0.revision.commit()).or_insert((entry.0.revision, Vec::new())).1.push(entry);
        }
        for revision in info.revisions().iter().filter(|_| staying.is_empty() && !going.versions.is_empty()) {
            by_revision.entry(revision.commit()).or_insert((revision, Vec::new()));
        }
        for (revision, versions) in by_revision.into_values() {
            let own: HashSet<_> = versions.iter().flat_map(|it| it.0.files()).map(|(file, _)| entry_of(file)).collect();
            let takes_documentation = staying.is_empty() || revision.is_detached();
            let may_go = |file: FileInfo| {
                let is_along =
                    going.revisions.contains(revision.path()) || (takes_documentation && is_documentation(file));
                !needed.contains(&entry_of(file)) && (own.contains(&entry_of(file)) || is_along)
            };
            let whole = Removal::revision(info, revision, reason).intending(implied);
            if revision.entries().all(may_go) && self.check_roots(info, revision.path(), implied).is_ok() {
                self.remove(whole.last_used(versions.iter().filter_map(|it| it.1).max()));
                continue;
            }
            for (version, last_used) in versions {
                for (file, role) in version.files().filter(|(file, _)| !needed.contains(&entry_of(*file))) {
                    if role == FileRole::Weights {
                        self.remove(Removal::file(info, file, reason).last_used(*last_used));
                    } else if self.check_roots(info, &file.path(), implied).is_ok() {
                        self.remove(Removal::file(info, file, Reason::Unused).intending(implied));
                    }
                }
            }
        }
    }
}
