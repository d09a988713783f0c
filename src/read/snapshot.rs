//! Finding a revision's folder, and whether it is whole.

use std::path::PathBuf;

use super::cache::Cache;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::store::Store;
use crate::disk::tree::{self, Tree};
use crate::fs;

/// Whether a snapshot has the files that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Completeness {
    /// There is no cached tree to compare with.
    Unknown,
    /// It holds every file of its tree that the patterns select.
    Complete,
    /// It lacks some.
    Incomplete,
}

/// A revision's folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// `snapshots/<commit>`.
    pub path: PathBuf,
    /// The commit.
    pub commit: Commit,
    /// Whether it has the selected files.
    pub completeness: Completeness,
    /// The selected files that it lacks, sorted.
    pub missing_files: Vec<RepoPath>,
}

impl Cache {
    /// The commit's cached file list. One that does not parse, or has another format version, counts as none.
    pub fn read_tree(&self, repo: &Repo, commit: &Commit) -> Result<Option<Tree>> {
        self.first_found(|store| store.read_tree(repo, commit))
    }

    /// The folder of a revision, if it is cached. This does not look inside it.
    pub fn snapshot_path(&self, repo: &Repo, revision: &Revision) -> Result<Option<PathBuf>> {
        let Some(commit) = self.commit_to_read(repo, revision)? else { return Ok(None) };
        self.first_found(|store| {
            let path = store.folder_to_read(repo)?.snapshot(&commit);
            Ok(fs::is_folder(&path)?.then_some(path))
        })
    }

    /// The folder of a revision, compared with its tree. `None` when the revision is not cached.
    ///
    /// With a tree and no file yet, the snapshot is incomplete and its folder may not exist. With
    /// [layers](Self::layers), it is the first folder that is complete, or else the first that lacks the fewest files.
    pub fn snapshot(&self, repo: &Repo, revision: &Revision, patterns: &Patterns) -> Result<Option<Snapshot>> {
        let Some(commit) = self.commit_to_read(repo, revision)? else { return Ok(None) };
        let mut best = self.own().snapshot(repo, commit.clone(), patterns)?;
        // With no tree to go by, the folder with more entries is the likelier to be whole.
        let rank = |found: &Snapshot| match found.completeness {
            Completeness::Complete => (2, 0),
            Completeness::Unknown => (1, found.path.read_dir().map_or(0, Iterator::count)),
            Completeness::Incomplete => (0, usize::MAX - found.missing_files.len()),
        };
        for layer in self.layer_stores() {
            if best.as_ref().is_some_and(|best| best.completeness == Completeness::Complete) {
                break;
            }
            let found = layer.snapshot(repo, commit.clone(), patterns).ok().flatten();
            best = found.filter(|found| Some(rank(found)) > best.as_ref().map(rank)).or(best);
        }
        Ok(best)
    }
}

impl Store {
    pub fn read_tree(&self, repo: &Repo, commit: &Commit) -> Result<Option<Tree>> {
        tree::read_at(&self.folder_to_read(repo)?.tree(commit))
    }

    pub fn snapshot(&self, repo: &Repo, commit: Commit, patterns: &Patterns) -> Result<Option<Snapshot>> {
        let folder = self.folder_to_read(repo)?;
        let mut selected = Vec::new();
        let collect = &mut |path, _| selected.extend(patterns.selects(&path).then_some(path));
        let has_tree = tree::visit(&folder.tree(&commit), collect)?;
        let mut missing_files = Vec::new();
        for path in selected.into_iter().filter(|_| has_tree) {
            if !fs::find(&folder.file(&commit, &path))?.is_some_and(|stat| stat.is_file()) {
                missing_files.push(path);
            }
        }
        missing_files.sort_unstable();
        missing_files.dedup();
        let path = folder.snapshot(&commit);
        let completeness = match has_tree {
            _ if !missing_files.is_empty() => Completeness::Incomplete,
            _ if !fs::is_folder(&path)? => return Ok(None),
            true => Completeness::Complete,
            false => Completeness::Unknown,
        };
        Ok(Some(Snapshot { path, commit, completeness, missing_files }))
    }
}
