//! A repo's refs, and pinning one.

use super::scan::info::RefInfo;
use super::scan::walk_refs::list_refs;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, RefName, Revision};
use crate::disk::cache::Cache;
use crate::disk::refs;

impl Cache {
    /// The commit that a ref names. `None` when the ref is not cached or is damaged.
    pub fn read_ref(&self, repo: &Repo, name: &RefName) -> Result<Option<Commit>> {
        refs::commit_of(&self.folder_to_read(repo)?, repo, &name.clone().into())
    }

    /// The repo's readable refs, sorted by name.
    pub fn list_refs(&self, repo: &Repo) -> Result<Vec<RefInfo>> {
        list_refs(&self.folder_to_read(repo)?)
    }

    /// Resolves a revision once, from the cache alone. `None` when its ref is not cached.
    pub fn pin(&self, repo: &Repo, revision: &Revision) -> Result<Option<Pin>> {
        if let Some(known) = Pin::known(repo, revision) {
            return Ok(Some(known));
        }
        let commit = refs::commit_of(&self.folder_to_read(repo)?, repo, revision)?;
        Ok(commit.map(|commit| Pin::new(repo, revision, commit, PinSource::Cache)))
    }
}
