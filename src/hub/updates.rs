//! Finding what has changed upstream, and fetching it.

use std::collections::BTreeSet;

use super::client::Hub;
use super::options::DownloadOptions;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{PinSource, RefName};
use crate::base::parallel;
use crate::model::find::ModelLookup;
use crate::model::update::{Update, UpdateState};
use crate::read::scan::info::{RefInfo, RepoInfo};
use crate::read::scan::run::ScanOptions;
use crate::write::content::{Content, Destination};
use crate::write::whole_file::Transfer;

/// How many repos are asked about at once.
const REQUESTS: usize = 8;

impl Hub {
    /// Compares what is held with upstream, by content, for each ref of these repos or, with none, of all.
    ///
    /// It writes nothing. A new README is no reason for a row. A repo that was downloaded by commit has no ref, and so
    /// is never outdated.
    pub fn outdated(&self, repos: &[Repo], control: &Control) -> Result<Vec<Update>> {
        let updates = self.call(control, |hub| hub.compare_refs(repos, control))?.into_iter().flatten();
        Ok(updates.filter(|update| update.state != UpdateState::Incidental).collect())
    }

    /// Fetches the new versions of what is held, and nothing else, and gives what differed.
    ///
    /// Each ref moves once all its new files are whole. The old versions stay:
    /// [`Cache::plan_delete_superseded`](crate::Cache::plan_delete_superseded) removes them.
    pub fn update(&self, repos: &[Repo], options: &DownloadOptions, control: &Control) -> Result<Vec<Update>> {
        options.refuse_local_dir()?;
        self.call(control, |hub| hub.update_in_call(repos, options, control))
    }

    fn update_in_call(&self, repos: &[Repo], options: &DownloadOptions, control: &Control) -> Result<Vec<Update>> {
        let mut all = Vec::new();
        for mut updates in self.compare_refs(repos, control)? {
            let has = |state| updates.iter().any(|update| update.state == state);
            // A new README is not worth moving the ref away from a model that is gone upstream.
            if !has(UpdateState::Changed) && has(UpdateState::Gone) {
                updates.retain(|update| update.state != UpdateState::Incidental);
            } else if let Some(commit) = updates.first().and_then(|update| update.new_commit.as_ref()) {
                self.apply(&updates, commit, options, control)?;
            }
            all.extend(updates);
        }
        Ok(all)
    }

    /// The rows of each ref.
    fn compare_refs(&self, repos: &[Repo], control: &Control) -> Result<Vec<Vec<Update>>> {
        let cache = self.cache();
        let scan = cache.scan(&ScanOptions::new(), control)?;
        let mut infos: Vec<&RepoInfo> = scan.repos().iter().filter(|info| repos.is_empty() && !info.is_alias).collect();
        for repo in repos.iter().map(|repo| cache.repo_to_read(repo)).collect::<Result<BTreeSet<_>>>()? {
            infos.push(scan.repo(&repo).ok_or_else(|| cache.not_cached(&repo))?);
        }
        let refs: Vec<_> =
            infos.into_iter().flat_map(|info| info.refs().iter().map(move |found| (info, found))).collect();
        parallel::try_map(&refs, REQUESTS, 0, control, |(info, found), meter| {
            use ErrorKind::{GatedRepo, RepoNotFound, RevisionNotFound, Unauthorized};
            // A copy makes up such names, to keep a revision from a prune.
            let may_be_made_up = found.name.as_str().ends_with(&RefName::copy_suffix(&found.commit));
            self.compare_ref(info, found, &meter.control()).or_else(|error| match error.kind() {
                RepoNotFound | RevisionNotFound | GatedRepo | Unauthorized if may_be_made_up => Ok(Vec::new()),
                RepoNotFound | RevisionNotFound | GatedRepo | Unauthorized => Ok(vec![Update::new(
                    info.repo(),
                    UpdateState::Unavailable,
                    &found.name,
                    found.commit.as_str(),
                    error.to_string(),
                )]),
                _ => Err(error),
            })
        })
    }

    fn compare_ref(&self, info: &RepoInfo, found: &RefInfo, control: &Control) -> Result<Vec<Update>> {
        let pin = self.pin(info.repo(), &found.name.clone().into(), control)?;
        if pin.source() == PinSource::Fallback {
            return Err(self.outage(info.repo()));
        } else if *pin.commit() == found.commit && !info.revisions().iter().any(|revision| revision.is_detached()) {
            return Ok(Vec::new());
        }
        let (tree, _) = self.tree_of(info.repo(), pin.commit(), control)?;
        self.cache().updates_in_tree(info.repo(), &found.name, pin.commit(), &tree, control)
    }

    /// Ends an update that was interrupted, once the files that it had recorded are stored.
    pub(super) fn finish_update(&self, repo: &Repo, name: &RefName, commit: &Commit, control: &Control) -> Result<()> {
        let (tree, _) = self.tree_of(repo, commit, control)?;
        let updates = self.cache().updates_in_tree(repo, name, commit, &tree, control)?;
        if updates.is_empty() { Ok(()) } else { self.apply(&updates, commit, &DownloadOptions::new(), control) }
    }

    /// `updates` are those of one ref.
    fn apply(&self, updates: &[Update], commit: &Commit, options: &DownloadOptions, control: &Control) -> Result<()> {
        let (cache, Update { repo, ref_name, .. }) = (self.cache(), &updates[0]);
        let (files, revision) = (|| updates.iter().flat_map(|update| &update.files), commit.clone().into());
        if files().next().is_none() {
            return Ok(());
        }
        let _hold = cache.hold(repo, control)?;
        let options = &DownloadOptions { updated_ref: Some(ref_name.clone()), ..options.clone() };
        let (tree, is_tree_cached) = self.tree_of(repo, commit, control)?;
        if !is_tree_cached {
            cache.write_tree(repo, commit, &tree, control)?;
        }
        // A copy, or a blob under another client's name, would otherwise be fetched again.
        for (name, held) in updates.iter().flat_map(|update| &update.unchanged) {
            if let Some(entry) = tree.get(name)
                && cache.bytes_needed(repo, &Content::from(entry))? > 0
                && cache.resolve(repo, &revision, name)?.cached().is_none()
            {
                match cache.store_file(
                    &Destination::new(repo, commit, name),
                    Some(entry.etag()),
                    held,
                    Transfer::Copy,
                    control,
                ) {
                    Err(error) if error.kind() != ErrorKind::Mismatch => return Err(error),
                    _ => {}
                }
            }
        }
        self.download_files(repo, &revision, files(), options, control)?;
        // A new index may name further files, and the tree a config or a tokenizer that is new.
        for (name, old) in updates
            .iter()
            .filter_map(|update| Some((update.model.as_ref()?, update.old_commit.parse::<Commit>().ok()?)))
        {
            if let ModelLookup::Incomplete(model) = cache.find_model(&name.at(revision.clone()))?
                && let ModelLookup::Complete(_) = cache.find_model(&name.at(old.into()))?
            {
                self.download_files(repo, &revision, model.missing_files(), options, control)?;
                cache.find_model(&name.at(revision.clone()))?.complete()?;
            }
        }
        cache.set_ref(repo, ref_name, commit, control)
    }
}
