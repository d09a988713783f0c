//! A repo's refs, and pinning one.

use super::cache::Cache;
use super::scan::info::RefInfo;
use super::scan::walk_refs::list_refs;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, RefName, Revision};
use crate::disk::refs;
use crate::disk::store::Store;

impl Store {
    pub fn commit_of(&self, repo: &Repo, revision: &Revision) -> Result<Option<Commit>> {
        refs::commit_of(&self.folder_to_read(repo)?, repo, revision)
    }

    pub fn read_ref(&self, repo: &Repo, name: &RefName) -> Result<Option<Commit>> {
        self.commit_of(repo, &name.clone().into())
    }
}

impl Cache {
    /// The commit that a ref names. `None` when the ref is not cached or is damaged.
    pub fn read_ref(&self, repo: &Repo, name: &RefName) -> Result<Option<Commit>> {
        self.commit_to_read(repo, &name.clone().into())
    }

    /// Resolves a revision once, from the cache alone. `None` when its ref is not cached.
    pub fn pin(&self, repo: &Repo, revision: &Revision) -> Result<Option<Pin>> {
        if let Some(known) = Pin::known(repo, revision) {
            return Ok(Some(known));
        }
        let commit = self.commit_to_read(repo, revision)?;
        Ok(commit.map(|commit| Pin::new(repo, revision, commit, PinSource::Cache)))
    }

    /// The repo's readable refs, sorted by name. Those of the layers are included, unless an earlier cache has the name.
    pub fn list_refs(&self, repo: &Repo) -> Result<Vec<RefInfo>> {
        let list = |store: &Store| list_refs(&store.folder_to_read(repo)?);
        let mut all = list(self.own())?;
        for found in self.in_each_layer(list).flatten() {
            if let Err(position) = all.binary_search_by(|known| known.name.cmp(&found.name)) {
                all.insert(position, found);
            }
        }
        Ok(all)
    }

    /// The commit of a revision. The first store that has the ref wins.
    pub(crate) fn commit_to_read(&self, repo: &Repo, revision: &Revision) -> Result<Option<Commit>> {
        self.first_found(|store| store.commit_of(repo, revision))
    }
}
