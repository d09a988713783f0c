//! The cache that is copied into: what it holds already, and what it needs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::root::{require_cache_root, require_local};
use super::selection::{ContentToCopy, RepoToCopy};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::Etag;
use crate::base::names::repo::Repo;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::shared;
use crate::fs;
use crate::read::cache::Cache;

#[derive(Debug)]
pub(super) struct DestinationCache {
    pub cache: Cache,
    real_root: PathBuf,
    /// Whether a hard link can stand for the bytes: in a move within one disk.
    pub may_hard_link: bool,
    pub is_self_contained: bool,
}

fn overlap(path: &Path, source: &Path) -> Error {
    let cause = format_args!("it overlaps {}; choose a folder outside this cache", source.display());
    Error::cannot(ErrorKind::InvalidArgument, "copy to", path, cause)
}

/// Through links and mounts too.
fn lies_in(inner: &Path, outer: &Path) -> bool {
    let (inner, real_outer) = (fs::future_real_path(inner), fs::future_real_path(outer));
    inner.starts_with(real_outer) || inner.ancestors().any(|above| fs::is_same_file(above, outer))
}

impl DestinationCache {
    pub fn open(source: &Cache, root: &Path, is_move: bool, is_self_contained: bool) -> Result<Self> {
        require_local(root)?;
        let cache = source.at(root, !is_self_contained)?;
        require_cache_root(&cache)?;
        let root = cache.root();
        if lies_in(root, source.root()) || lies_in(source.root(), root) {
            return Err(overlap(root, source.root()));
        }
        let (real_root, may_hard_link) = (fs::future_real_path(root), is_move && fs::is_same_disk(source.root(), root));
        Ok(Self { cache, real_root, may_hard_link, is_self_contained })
    }

    /// Fails when a link makes part of the repo the same in both caches, so that a move would remove its own result.
    pub fn require_apart(&self, source: &Cache, source_repo: &RepoToCopy) -> Result<()> {
        let parts = |folder: &RepoFolder| {
            let snapshots = source_repo.commits.iter().map(|commit| folder.snapshot(commit));
            Vec::from_iter(
                [folder.path().to_owned(), folder.blobs(), folder.snapshots(), folder.refs()]
                    .into_iter()
                    .chain(snapshots),
            )
        };
        for (there, here) in parts(&self.folder(&source_repo.repo)).iter().zip(parts(&source_repo.folder)) {
            if lies_in(there, source.root()) || lies_in(there, &here) {
                return Err(overlap(there, &here));
            }
        }
        Ok(())
    }

    pub fn folder(&self, repo: &Repo) -> RepoFolder {
        self.cache.layout().repo(repo)
    }

    /// The real file behind `path`, if it has that size and is the destination's own. A link into the source is not.
    pub fn own_file(&self, folder: &RepoFolder, path: &Path, size: u64) -> Option<PathBuf> {
        fs::stat(path).ok().filter(|stat| stat.is_file() && stat.size == size)?;
        let real = path.canonicalize().ok()?;
        let is_in_root = !self.is_self_contained && real.starts_with(&self.real_root);
        (is_in_root || real.starts_with(fs::future_real_path(folder.path()))).then_some(real)
    }

    /// A file of the shared store that has this content, by its name.
    pub fn shared_file(&self, content: &ContentToCopy, etag: &Etag) -> Option<PathBuf> {
        let layout = self.cache.layout();
        let may_share = !self.cache.switch(Switch::DisableSharedBlobs).value && !content.is_small();
        let hash =
            may_share.then(|| content.shared_as.clone().or_else(|| shared::find_by_etag(layout, etag, 4096)))??;
        Some(layout.shared_file(&hash)).filter(|file| fs::stat(file).is_ok_and(|stat| stat.size == content.size))
    }

    /// The bytes that each content will take. It goes by names and sizes, so it is a forecast.
    pub fn needs(&self, source_repo: &RepoToCopy, uses_copies: bool, counted: &mut HashSet<PathBuf>) -> Vec<u64> {
        let folder = self.folder(&source_repo.repo);
        let mut need = |content: &ContentToCopy| {
            let is_there = |path: PathBuf| self.own_file(&folder, &path, content.size).is_some();
            let lacking = content.names.iter().filter(|(commit, name)| !is_there(folder.file(commit, name))).count();
            let has_content = |etag| is_there(folder.blob(etag)) || self.shared_file(content, etag).is_some();
            let is_shared = content.shared_as.is_some() && !self.cache.switch(Switch::DisableSharedBlobs).value;
            match lacking {
                0 => 0,
                _ if self.may_hard_link && content.is_own => 0,
                _ if uses_copies => content.size.saturating_mul(lacking as u64),
                _ if content.etag.as_ref().is_some_and(has_content) => 0,
                _ if is_shared && !counted.insert(content.content_path.clone()) => 0,
                _ => content.size,
            }
        };
        source_repo.contents.iter().map(&mut need).collect()
    }

    /// What an interrupted copy left in the repo. The next one removes it.
    pub fn abandoned(&self, repo: &Repo) -> Vec<PathBuf> {
        let entries = self.folder(repo).path().read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| layout::is_own_temporary(entry.file_name().as_encoded_bytes()))
            .map(|it| it.path())
            .collect()
    }

    pub fn require_space(&self, all: &[RepoToCopy], needed: u64) -> Result<()> {
        let abandoned = all.iter().flat_map(|source_repo| self.abandoned(&source_repo.repo));
        let regained: u64 = abandoned.filter_map(|path| Some(fs::stat_entry(&path).ok()?.freed_by_removal())).sum();
        self.cache.require_space(self.cache.root(), needed.saturating_sub(regained), &"copy")
    }
}
