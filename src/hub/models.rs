//! Fetching a model by name.

use super::client::{Hub, is_outage, unless_read_only};
use super::options::DownloadOptions;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{PinSource, Revision};
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::tree::Tree;
use crate::model::description::Model;
use crate::model::find::ModelLookup;
use crate::model::offer::not_offered;
use crate::model::select::folder;

impl Hub {
    /// The models that a repo offers, with their sizes and what is here already. It writes nothing.
    ///
    /// See [`Cache::models_in_tree`](crate::Cache::models_in_tree) for what a tag does.
    pub fn list_models(&self, name: &ModelName, control: &Control) -> Result<Vec<Model>> {
        self.call(control, |hub| {
            let pin = hub.pin(name.repo(), &name.revision().cloned().unwrap_or_default(), control)?;
            hub.cache().models_in_tree(name, pin.commit(), &hub.tree_of(name.repo(), pin.commit(), control)?.0)
        })
    }

    /// Gives a model, and first fetches the files that it lacks, and no others. The ref is moved last.
    ///
    /// A whole cached one is used offline, when the Hub cannot be reached or refuses the token, when the cache may not
    /// be written, and when upstream no longer has the model. A tag that the repo does not have is
    /// [`ErrorKind::EntryNotFound`], with those that it has. Of `options`, the patterns are ignored.
    pub fn download_model(&self, name: &ModelName, options: &DownloadOptions, control: &Control) -> Result<Model> {
        options.refuse_local_dir()?;
        let model = self.call(control, |hub| hub.fetch_model(name, options, control)).or_else(|error| {
            use ErrorKind::{EntryNotFound, Incomplete, PermissionDenied, Unauthorized};
            if options.force
                || !(is_outage(&error)
                    || matches!(error.kind(), EntryNotFound | Incomplete | PermissionDenied | Unauthorized))
            {
                return Err(error);
            }
            match self.cache().through_layers().find_model(name)? {
                ModelLookup::Complete(model) => {
                    Ok(Model { is_fallback: model.is_fallback || !self.is_offline(), ..model })
                }
                lookup @ ModelLookup::Incomplete(_) if self.is_offline() => lookup.complete(),
                _ => Err(error),
            }
        })?;
        // Downloading is a use, and a cache that this user may only read still serves the model.
        let _ = self.cache().mark(&model);
        Ok(model)
    }

    fn fetch_model(&self, name: &ModelName, options: &DownloadOptions, control: &Control) -> Result<Model> {
        let (cache, repo) = (self.cache(), name.repo());
        let pin = self.pin(repo, &name.revision().cloned().unwrap_or_default(), control)?;
        if pin.source() == PinSource::Fallback
            && !options.force
            && matches!(cache.through_layers().find_model(name)?, ModelLookup::Complete(_))
        {
            return Err(self.outage(repo));
        }
        let (tree, is_tree_cached) = self.tree_of(repo, pin.commit(), control)?;
        let choose = || {
            let first = cache.models_in_tree(name, pin.commit(), &tree)?.into_iter().next();
            let model = first.ok_or_else(|| not_offered(name, &[]))?;
            if let Some(absent) = model.files.iter().find(|file| !tree.contains_key(&file.name)) {
                let message = format!("cannot download {}: the repo itself lacks {}", model.name, absent.name);
                return Err(Error::new(ErrorKind::EntryNotFound, message));
            }
            Ok(model)
        };
        let mut model = choose()?;
        let _hold = unless_read_only(cache.hold(model.name.repo(), control))?;
        if !is_tree_cached {
            unless_read_only(cache.write_tree(model.name.repo(), pin.commit(), &tree, control))?;
        }
        let is_index = |path: &&RepoPath| {
            folder::is_index(&path.to_string_lossy()) || path.as_bytes() == folder::PIPELINE_INDEX.as_bytes()
        };
        let indexes: Vec<_> = model.missing_files().filter(is_index).cloned().collect();
        if !indexes.is_empty() {
            let quiet = Control::new().with_cancel(&control.cancel).with_lock_timeout(control.lock_timeout);
            self.download_files(
                repo,
                &pin.commit().clone().into(),
                indexes.iter(),
                &DownloadOptions { reuse: Vec::new(), ..options.clone() },
                &quiet,
            )?;
            model = choose()?;
        }
        self.download_files(repo, &pin.into(), model.files.iter().map(|file| &file.name), options, control)?;
        model.files.iter_mut().for_each(|file| file.is_cached = true);
        Ok(Model { download_bytes: 0, ..model })
    }

    /// With whether it came from the cache. A commit's file list never changes.
    pub(super) fn tree_of(&self, repo: &Repo, commit: &Commit, control: &Control) -> Result<(Tree, bool)> {
        match self.cache().read_tree(repo, commit)? {
            Some(tree) => Ok((tree, true)),
            None => Ok((self.tree(repo, &commit.clone().into(), control)?, false)),
        }
    }

    /// `files` is not empty.
    pub(super) fn download_files<'a>(
        &self,
        repo: &Repo,
        revision: &Revision,
        files: impl Iterator<Item = &'a RepoPath>,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<()> {
        let mut patterns = Patterns::new();
        for file in files {
            patterns.include_file(file);
        }
        self.download_snapshot(repo, revision, options.clone().patterns(patterns), control).map(drop)
    }

    /// For when a pin has come from the cache.
    pub(super) fn outage(&self, repo: &Repo) -> Error {
        let (kind, cause) = if self.is_offline() {
            (ErrorKind::Offline, "offline mode is on")
        } else {
            (ErrorKind::Network, "it is out of reach")
        };
        Error::new(kind, format!("cannot ask {} about {repo}: {cause}", self.endpoint()))
    }
}
