//! A repo's refs, and pinning one.

use super::scan::info::RefInfo;
use super::scan::walk_refs::list_refs;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, RefName, Revision};
use crate::disk::cache::Cache;

impl Cache {
    /// The commit that a ref names. `None` when the ref is not cached or is damaged.
    pub fn read_ref(&self, repo: &Repo, name: &RefName) -> Result<Option<Commit>> {
        self.commit_to_read(repo, &name.clone().into())
    }

    /// The repo's readable refs, sorted by name. Those of the layers are included, unless an earlier cache has the name.
    pub fn list_refs(&self, repo: &Repo) -> Result<Vec<RefInfo>> {
        let mut all = list_refs(&self.folder_to_read(repo)?)?;
        for layer in self.layers_to_read() {
            for found in layer.list_refs(repo).unwrap_or_default() {
                if let Err(position) = all.binary_search_by(|known| known.name.cmp(&found.name)) {
                    all.insert(position, found);
                }
            }
        }
        Ok(all)
    }

    /// Resolves a revision once, from the cache alone. `None` when its ref is not cached.
    pub fn pin(&self, repo: &Repo, revision: &Revision) -> Result<Option<Pin>> {
        if let Some(known) = Pin::known(repo, revision) {
            return Ok(Some(known));
        }
        let commit = self.commit_to_read(repo, revision)?;
        Ok(commit.map(|commit| Pin::new(repo, revision, commit, PinSource::Cache)))
    }
}
