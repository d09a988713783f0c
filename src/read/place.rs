//! The one place that decides in which folder a repo is read: in which cache, and under which letter case.

use std::path::Path;

use crate::base::control::{Control, NoticeKind};
use crate::base::error::{Context, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::disk::cache::Cache;
use crate::disk::layout::RepoFolder;
use crate::disk::refs;
use crate::fs;

pub(super) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::if_present(fs::Dir::open(folder).and_then(|mut dir| dir.entries())).at("list", folder)?;
    Ok(entries.iter().flatten().map(|entry| entry.name.as_str().to_owned()).collect())
}

impl Cache {
    /// What `look` finds in this cache or else in the first layer that has it. A layer that fails is skipped.
    pub(crate) fn first_found<T>(&self, look: impl Fn(&Cache) -> Result<Option<T>>) -> Result<Option<T>> {
        let mut caches = std::iter::once(self).chain(self.layers_to_read());
        caches
            .find_map(|cache| look(cache).transpose().filter(|found| found.is_ok() || std::ptr::eq(cache, self)))
            .transpose()
    }

    /// The commit of a revision. The first cache that has the ref wins.
    pub(crate) fn commit_to_read(&self, repo: &Repo, revision: &Revision) -> Result<Option<Commit>> {
        self.first_found(|cache| refs::commit_of(&cache.folder_to_read(repo)?, repo, revision))
    }

    /// Gives a [`NoticeKind::SkippedFolder`] for each layer that is missing or cannot be read.
    ///
    /// Lookups skip such a layer silently. Downloads, and listings that include the layers, call this themselves.
    pub fn check_layers(&self, control: &Control) {
        for root in &self.layers().value {
            if let Err(cause) = fs::Dir::open(root) {
                let message = format_args!("the layer {} is skipped: {cause}", root.display());
                control.notify(NoticeKind::SkippedFolder, None, message);
            }
        }
    }

    /// Whether a layer has the repo, or is away and so cannot tell.
    pub(crate) fn may_be_in_layer(&self, repo: &Repo) -> bool {
        let has_repo = |layer: &Cache| layer.folder_to_read(repo).is_ok_and(|folder| folder.path().is_dir());
        self.layer_caches().iter().any(|layer| has_repo(layer) || !layer.root().is_dir())
    }

    /// The repo as the cache spells it, for reading. Deleting never asks.
    pub(crate) fn repo_to_read(&self, repo: &Repo) -> Result<Repo> {
        Ok(self.twin_of_uncached(repo)?.unwrap_or_else(|| repo.clone()))
    }

    pub(crate) fn folder_to_read(&self, repo: &Repo) -> Result<RepoFolder> {
        Ok(self.layout().repo(&self.repo_to_read(repo)?))
    }

    /// When `repo` has no folder: the one cached repo whose name differs only in letter case.
    pub(super) fn twin_of_uncached(&self, repo: &Repo) -> Result<Option<Repo>> {
        if fs::find_entry(self.layout().repo(repo).path())?.is_some() {
            return Ok(None);
        }
        let wanted = repo.folder_name();
        let mut names = names_in(self.root())?;
        names.retain(|name| name.eq_ignore_ascii_case(&wanted));
        Ok(if let [only] = names.as_slice() { Repo::from_folder_name(only).ok() } else { None })
    }
}
