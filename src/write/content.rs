//! Where a file goes, and what it must be.

use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;

/// Where a file goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Destination {
    /// The repo.
    pub repo: Repo,
    /// The commit.
    pub commit: Commit,
    /// The file's path in the repo.
    pub path: RepoPath,
}

impl Destination {
    /// The file `path` of `repo` at `commit`.
    pub fn new(repo: &Repo, commit: &Commit, path: &RepoPath) -> Self {
        Self { repo: repo.clone(), commit: commit.clone(), path: path.clone() }
    }
}

/// What the Hub says about a file before it sends the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Content {
    /// The blob's name. If it has 40 or 64 hex digits, the bytes must have it.
    pub etag: Etag,
    /// The size in bytes.
    pub size: u64,
    /// Where to look in the shared store. New bytes enter the shared store under the hash that they really have.
    pub xet_hash: Option<XetHash>,
    /// The hash that the bytes must have, when the etag is some other name for them.
    pub(crate) hash: Option<Etag>,
    /// Whether the tree shows that an ONNX model may need it.
    pub(crate) stays_in_repo: bool,
}

impl Content {
    /// Content whose Xet hash is not known.
    pub fn new(etag: Etag, size: u64) -> Self {
        Self { etag, size, xet_hash: None, hash: None, stays_in_repo: false }
    }

    pub(crate) fn hash(&self) -> &Etag {
        self.hash.as_ref().unwrap_or(&self.etag)
    }

    /// How many folder entries are worth reading to save this transfer. It keeps many small writes linear.
    pub(super) fn search_budget(&self) -> usize {
        usize::try_from(self.size / 1024).unwrap_or(usize::MAX).max(512)
    }
}

impl From<&crate::disk::tree::TreeEntry> for Content {
    fn from(entry: &crate::disk::tree::TreeEntry) -> Self {
        Self { xet_hash: entry.xet_hash.clone(), ..Self::new(entry.etag().clone(), entry.size) }
    }
}
