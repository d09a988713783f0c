//! Finding one file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::cache::Cache;
use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::store::{Store, names_in};
use crate::disk::{onnx, refs, tree};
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
    ///
    /// With [layers](Self::layers), the first cache that has the ref gives the commit, and the first that has the file
    /// at that commit gives the file. If none has, a layer's file under the same ref serves, when the commit's cached
    /// tree says that it is the same.
    pub fn resolve(&self, repo: &Repo, revision: &Revision, path: &RepoPath) -> Result<Lookup> {
        if self.layer_stores().is_empty() {
            return self.own().resolve(repo, revision, path);
        }
        Ok(match self.resolve_in_order(repo, revision, path)? {
            Lookup::Cached(file) if onnx::is_model(path.as_path()) => {
                Lookup::Cached(self.beside_its_data(repo, path, file))
            }
            Lookup::Miss(miss) => {
                let same = miss.commit.as_ref().and_then(|commit| self.same_in_layer(repo, revision, path, commit));
                same.map_or(Lookup::Miss(miss), Lookup::Cached)
            }
            found => found,
        })
    }

    fn resolve_in_order(&self, repo: &Repo, revision: &Revision, path: &RepoPath) -> Result<Lookup> {
        if let Some(file) = self.find_as_spelled(repo, revision, path)? {
            return Ok(Lookup::Cached(file));
        }
        let revision = self.commit_to_read(repo, revision)?.map_or_else(|| revision.clone(), Revision::from);
        let mut best = self.own().resolve(repo, &revision, path)?;
        for found in self.in_each_layer(|layer| layer.resolve(repo, &revision, path)) {
            match (&mut best, found) {
                (Lookup::Cached(_), _) => break,
                (Lookup::Miss(miss), Lookup::Miss(other)) => {
                    miss.cached_commits.extend(other.cached_commits);
                    miss.cached_commits.sort_unstable();
                    miss.cached_commits.dedup();
                }
                (_, Lookup::Miss(_)) => {}
                (_, found) => best = found,
            }
        }
        Ok(best)
    }

    /// The layers' files of this name, each at the commit that `revision` means in its own layer.
    fn files_in_layers(&self, repo: &Repo, revision: &Revision, path: &RepoPath) -> impl Iterator<Item = CachedFile> {
        self.in_each_layer(|layer| layer.resolve(repo, revision, path)).filter_map(Lookup::cached)
    }

    /// A ref carries its files along when it moves. Nothing moves in a layer, so its files are matched when sought.
    fn same_in_layer(&self, repo: &Repo, revision: &Revision, path: &RepoPath, commit: &Commit) -> Option<CachedFile> {
        let listed_at = |commit: &Commit| {
            let names = std::slice::from_ref(path);
            let read = |store: &Store| tree::cached_entries(&store.folder_to_read(repo)?, commit, names);
            self.first_found(read).ok()??.remove(path)
        };
        let mut candidates = self.files_in_layers(repo, revision, path).peekable();
        // A tree is read only when a layer has the name.
        candidates.peek()?;
        let wanted = listed_at(commit)?;
        candidates.find(|file| {
            let is_named_so = file.etag().as_ref() == Some(wanted.etag());
            file.size == wanted.size
                && (is_named_so || listed_at(&file.commit).is_some_and(|held| held.etag() == wanted.etag()))
        })
    }

    /// An ONNX model loads its data from its own folder, so a later one serves that has more of what may be data.
    fn beside_its_data(&self, repo: &Repo, path: &RepoPath, first: CachedFile) -> CachedFile {
        let data_beside = |file: &CachedFile| -> HashSet<String> {
            let names = file.path.parent().and_then(|folder| names_in(folder).ok()).unwrap_or_default();
            names.into_iter().filter(|name| !onnx::is_model(name.as_ref())).collect()
        };
        let (held, revision) = (data_beside(&first), Revision::from(first.commit.clone()));
        let has_more = |names: HashSet<String>| names.len() > held.len() && names.is_superset(&held);
        self.files_in_layers(repo, &revision, path).find(|other| has_more(data_beside(other))).unwrap_or(first)
    }

    /// The usual case with layers, at one system call for each store that lacks the ref, and one for the file.
    fn find_as_spelled(&self, repo: &Repo, revision: &Revision, path: &RepoPath) -> Result<Option<CachedFile>> {
        let commit = self.first_found(|store| refs::commit_of(&store.layout().repo(repo), repo, revision))?;
        let Some(commit) = commit else { return Ok(None) };
        let found = self.first_found(|store| {
            let file = store.layout().repo(repo).file(&commit, path);
            Ok(fs::find(&file)?.filter(fs::Stat::is_file).map(|stat| (file, stat.size)))
        })?;
        Ok(found.map(|(file, size)| CachedFile::new(file, commit, size)))
    }
}

impl Store {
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
