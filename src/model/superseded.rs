//! Removing what an update has replaced.

use std::collections::HashSet;
use std::path::Path;

use super::inventory;
use super::select::group;
use super::select::part::FileRole;
use super::update::{Update, UpdateState};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::repo_path::RepoPath;
use crate::change::delete::named::DeleteOptions;
use crate::change::delete::target::Target;
use crate::change::plan::proposal::Plan;
use crate::disk::cache::Cache;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::FileInfo;
use crate::read::scan::run::ScanOptions;
use crate::write::download::Download;

impl Cache {
    /// Plans the removal of the old versions of what was updated.
    ///
    /// An old version goes only when its successor is whole and the ref has moved. A file that is gone upstream stays,
    /// and so does all of a model that has no successor.
    pub fn plan_delete_superseded(&self, updates: &[Update], control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let downloads = self.resumable_in(&scan)?;
        let is_fetched = |update: &&Update| matches!(update.state, UpdateState::Changed | UpdateState::Incidental);
        let (updates, mut targets): (Vec<&Update>, _) = (updates.iter().filter(is_fetched).collect(), Vec::new());
        let revisions: Vec<String> =
            updates.iter().map(|update| format!("{}@{}", update.repo, update.old_commit)).collect();
        for members in group::by_key(&revisions.iter().map(String::as_str).collect::<Vec<_>>()) {
            let updates: Vec<&Update> = members.into_iter().map(|position| updates[position]).collect();
            let superseded = self.superseded(&scan, &updates, &downloads);
            targets.append(&mut superseded.unwrap_or_default());
        }
        self.plan_delete(&targets, &DeleteOptions::new(), control)
    }

    /// `updates` have one old revision.
    fn superseded(&self, scan: &Scan, updates: &[&Update], downloads: &[Download]) -> Option<Vec<Target>> {
        let Update { repo, ref_name, old_commit, new_commit, .. } = updates.first()?;
        let info = scan.repo(repo)?;
        let old = info.revision(old_commit).filter(|old| old.is_detached())?;
        let new = inventory::named_by(info, ref_name)
            .filter(|new| new_commit.as_ref().is_some_and(|commit| commit.as_str() == new.commit()))?;
        let is_in_new =
            |name: &Path| new.entry(name.as_os_str().as_encoded_bytes()).is_some_and(|file| file.stat().is_file());
        let mut replaced = HashSet::new();
        for update in updates.iter().filter(|update| update.files.iter().all(|name| is_in_new(name.as_path()))) {
            replaced.extend(update.replaced.iter().map(RepoPath::as_path));
        }

        let models = inventory::of(self, info);
        let has_whole = |format| {
            models
                .iter()
                .filter_map(|model| model.version_in(new.commit()))
                .any(|version| version.selection.format == format && version.selection.is_whole())
        };
        let is_into_old = |download: &Download| {
            download.repo == *repo && download.commit.as_ref().is_some_and(|commit| commit.as_str() == old_commit)
        };
        // An unfinished download may count on a projector or a tokenizer that is there already.
        let is_awaited = downloads.iter().any(is_into_old);
        let mut needed = HashSet::new();
        for model in &models {
            let Some(version) = model.version_in(old_commit) else { continue };
            let has_successor = match model.version_in(new.commit()) {
                Some(successor) => successor.selection.is_whole(),
                None => {
                    replaced.contains(Path::new(version.selection.first_file())) && has_whole(version.selection.format)
                }
            };
            let is_needed = |role| !has_successor || (is_awaited && role != FileRole::Weights);
            needed.extend(version.files().filter(|(_, role)| is_needed(*role)).map(|(file, _)| file.name()));
        }
        let goes = |file: &FileInfo| {
            let name = file.name();
            (is_in_new(name) || replaced.contains(name)) && !needed.contains(file.name())
        };
        // A link into a layer that is away will work again, unless the new revision has taken its place.
        let may_return = |file: FileInfo| {
            scan.may_file_return(file) && new.entry(file.name().as_os_str().as_encoded_bytes()).is_none()
        };
        if !is_awaited && old.files().all(|file| goes(&file)) && !old.dangling().any(may_return) {
            return Some(vec![Target::Revision { repo: Some(repo.clone()), revision: old_commit.clone() }]);
        }
        let paths = old.files().filter(goes).filter_map(|file| RepoPath::new(file.name()).ok());
        Some(paths.map(|path| Target::File { repo: repo.clone(), revision: Some(old_commit.clone()), path }).collect())
    }
}
