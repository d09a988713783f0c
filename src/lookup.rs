//! Finding one file.

use std::path::{Component, Path, PathBuf};

use once_cell::sync::OnceCell;

use crate::error::Context;
use crate::layout::{self, RepoFolder};
use crate::sort::Sort;
use crate::{Cache, Commit, Etag, Repo, RepoPath, Result, Revision, fs, refs};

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

/// What there is to say about a file that was not found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// The commit that the revision resolved to, if it did.
    pub commit: Option<Commit>,
    /// When the revision itself is not cached: the commits that are, sorted, to offer instead.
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
            Ok(target) => beside(&self.path, &target),
            Err(_) => self.path.clone(),
        })
    }

    /// The blob's name. A copy has none.
    pub fn etag(&self) -> Option<Etag> {
        layout::etag_of_path(self.blob_path()).filter(|_| self.blob_path() != self.path)
    }
}

/// The path that the link at `link` spells with `target`, without asking the file system.
pub(crate) fn beside(link: &Path, target: &Path) -> PathBuf {
    let mut path = link.parent().unwrap_or(link).to_owned();
    for part in target.components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            part => path.push(part),
        }
    }
    path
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
            miss.cached_commits.order();
        }
        Ok(lookup)
    }

    /// The repo as the cache spells it, for reading. Deleting never asks.
    pub(crate) fn repo_to_read(&self, repo: &Repo) -> Result<Repo> {
        Ok(self.twin_of_uncached(repo)?.unwrap_or_else(|| repo.clone()))
    }

    pub(crate) fn folder_to_read(&self, repo: &Repo) -> Result<RepoFolder> {
        Ok(self.layout().repo(&self.repo_to_read(repo)?))
    }

    /// When `repo` has no folder: the one cached repo whose name differs only in letter case.
    fn twin_of_uncached(&self, repo: &Repo) -> Result<Option<Repo>> {
        if fs::find_entry(self.layout().repo(repo).path())?.is_some() {
            return Ok(None);
        }
        let wanted = repo.folder_name();
        let mut names = names_in(self.root())?;
        names.retain(|name| name.eq_ignore_ascii_case(&wanted));
        Ok(if let [only] = names.as_slice() { Repo::from_folder_name(only).ok() } else { None })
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

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::if_present(fs::Dir::open(folder).and_then(|mut dir| dir.entries())).at("list", folder)?;
    Ok(entries.iter().flatten().map(|entry| entry.name.as_str().to_owned()).collect())
}
