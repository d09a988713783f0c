//! Removing what an update has replaced.

use std::collections::HashSet;
use std::path::Path;

use super::inventory;
use super::select::gguf::{is_gguf, is_projector};
use super::select::part::{FileRole, Selection};
use super::select::{folder, group};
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
    /// and so does all of a model that has no successor, or one without the projector, the config or the tokenizer.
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
        let has_other_successor = |old: &Selection| {
            models.iter().filter_map(|model| model.version_in(new.commit())).any(|new| can_replace(&new.selection, old))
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
                Some(successor) => can_replace(&successor.selection, &version.selection),
                None => {
                    replaced.contains(Path::new(version.selection.first_file()))
                        && has_other_successor(&version.selection)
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
        let (mut targets, mut files) = (Vec::new(), old.files().filter(goes).collect::<Vec<_>>());
        if !is_awaited && files.len() == old.files().count() && !old.dangling().any(may_return) {
            targets.push(Target::Revision { repo: Some(repo.clone()), revision: old_commit.clone() });
            // A lease keeps the revision, and need not keep the quantizations that nobody has loaded.
            let is_leased = self.leased(repo).reason_to_keep(old.path()).is_some();
            files.retain(|file| is_leased && is_gguf(&file.name().to_string_lossy()));
        }
        let paths = files.into_iter().filter_map(|file| RepoPath::new(file.name()).ok());
        targets.extend(paths.map(|path| Target::File { repo: repo.clone(), revision: Some(old_commit.clone()), path }));
        Some(targets)
    }
}

/// Whether `new` is whole, and has each kind of file that `old` loads with.
fn can_replace(new: &Selection, old: &Selection) -> bool {
    let kinds: [fn(&str) -> bool; 3] = [is_projector, folder::is_main_config, folder::is_vocabulary];
    let has = |model: &Selection, is_kind: fn(&str) -> bool| model.listed().any(|part| is_kind(&part.name));
    new.format == old.format && new.is_whole() && kinds.into_iter().all(|kind| has(new, kind) || !has(old, kind))
}
