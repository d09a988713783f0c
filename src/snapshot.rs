//! Finding a revision's folder, and whether it is whole.

use std::path::PathBuf;

use crate::{Cache, Commit, Patterns, Repo, RepoPath, Result, Revision, fs, refs, tree};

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
    /// The folder of a revision, if it is cached. This does not look inside it.
    pub fn snapshot_path(&self, repo: &Repo, revision: &Revision) -> Result<Option<PathBuf>> {
        let folder = self.folder_to_read(repo)?;
        let Some(commit) = refs::commit_of(&folder, repo, revision)? else { return Ok(None) };
        let path = folder.snapshot(&commit);
        Ok(fs::is_folder(&path)?.then_some(path))
    }

    /// The folder of a revision, compared with its tree. `None` when the revision is not cached.
    ///
    /// With a tree and no file yet, the snapshot is incomplete and its folder may not exist.
    pub fn snapshot(&self, repo: &Repo, revision: &Revision, patterns: &Patterns) -> Result<Option<Snapshot>> {
        let folder = self.folder_to_read(repo)?;
        let Some(commit) = refs::commit_of(&folder, repo, revision)? else { return Ok(None) };
        let tree = tree::read_at(&folder.tree(&commit))?;
        let mut missing_files = Vec::new();
        for path in tree.iter().flat_map(|tree| tree.keys()).filter(|path| patterns.selects(path)) {
            if !fs::find(&folder.file(&commit, path))?.is_some_and(|stat| stat.is_file()) {
                missing_files.push(path.clone());
            }
        }
        let path = folder.snapshot(&commit);
        let completeness = match tree {
            _ if !missing_files.is_empty() => Completeness::Incomplete,
            _ if !fs::is_folder(&path)? => return Ok(None),
            Some(_) => Completeness::Complete,
            None => Completeness::Unknown,
        };
        Ok(Some(Snapshot { path, commit, completeness, missing_files }))
    }
}
