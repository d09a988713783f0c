//! Finding one file.

use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::place::names_in;
use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::refs;
use crate::fs;

/// What the cache knows about a file.
#[derive(Clone, Debug)]
pub enum Lookup {
    /// It is here.
    Cached(CachedFile),
    /// The Hub has no such file at this commit.
    Absent(Commit),
    /// The cache does not know.
    Miss(Miss),
}

impl Lookup {
    /// The file, if it is cached.
    pub fn cached(self) -> Option<CachedFile> {
        if let Self::Cached(file) = self { Some(file) } else { None }
    }

    /// The commit that the revision resolved to, if it did.
    pub fn commit(&self) -> Option<&Commit> {
        match self {
            Self::Cached(file) => Some(&file.commit),
            Self::Absent(commit) => Some(commit),
            Self::Miss(miss) => miss.commit.as_ref(),
        }
    }
}

/// Details of a file that was not found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// The commit that the revision resolved to, if it did.
    pub commit: Option<Commit>,
    /// The repo's cached commits, sorted, when the requested revision is not among them.
    pub cached_commits: Vec<Commit>,
}

/// A file in a snapshot.
#[derive(Clone, Debug)]
pub struct CachedFile {
    path: PathBuf,
    commit: Commit,
    size: u64,
    /// Read on first use: most callers want only the path.
    blob_path: OnceCell<PathBuf>,
}

impl CachedFile {
    pub(crate) fn new(path: PathBuf, commit: Commit, size: u64) -> Self {
        Self { path, commit, size, blob_path: OnceCell::new() }
    }

    /// The path under `snapshots/`: the one to open.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The snapshot's commit.
    pub fn commit(&self) -> &Commit {
        &self.commit
    }

    /// The size in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// What the path links to, or the path itself for a copy.
    pub fn blob_path(&self) -> &Path {
        self.blob_path.get_or_init(|| match self.path.read_link() {
            Ok(target) => fs::beside(&self.path, &target),
            Err(_) => self.path.clone(),
        })
    }

    /// The blob's name. A copy has none.
    pub fn etag(&self) -> Option<Etag> {
        layout::etag_of_path(self.blob_path()).filter(|_| self.blob_path() != self.path)
    }
}

impl Cache {
    /// Looks a file up, without the network and without writing.
    ///
    /// When the repo is cached only under another letter case, and under just one, that one is used.
    pub fn resolve(&self, repo: &Repo, revision: &Revision, path: &RepoPath) -> Result<Lookup> {
        let mut folder = self.layout().repo(repo);
        let mut lookup = look_in(&folder, repo, revision, path)?;
        if matches!(lookup, Lookup::Miss(_))
            && let Some(twin) = self.twin_of_uncached(repo)?
        {
            folder = self.layout().repo(&twin);
            lookup = look_in(&folder, repo, revision, path)?;
        }
        if let Lookup::Miss(miss) = &mut lookup
            && !miss.commit.as_ref().map_or(Ok(false), |commit| fs::is_folder(&folder.snapshot(commit)))?
        {
            miss.cached_commits =
                names_in(&folder.snapshots())?.iter().filter_map(|name| Commit::from_hex(name)).collect();
            miss.cached_commits.sort_unstable();
        }
        Ok(lookup)
    }
}

fn look_in(folder: &RepoFolder, repo: &Repo, revision: &Revision, path: &RepoPath) -> Result<Lookup> {
    let miss = |commit| Ok(Lookup::Miss(Miss { commit, cached_commits: Vec::new() }));
    let Some(commit) = refs::commit_of(folder, repo, revision)? else { return miss(None) };
    let file = folder.file(&commit, path);
    if let Some(stat) = fs::find(&file)?.filter(fs::Stat::is_file) {
        Ok(Lookup::Cached(CachedFile::new(file, commit, stat.size)))
    } else if fs::find(&folder.absence(&commit, path))?.is_some_and(|marker| marker.is_file()) {
        Ok(Lookup::Absent(commit))
    } else {
        miss(Some(commit))
    }
}
