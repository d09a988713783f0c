//! The cache that is copied into: what it holds already, what it needs, and which of its refs may move.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::cargo::{Cargo, CarriedRef, Parcel};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::disk::cache::Cache;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::{refs, shared, tree};
use crate::fs;
use crate::write::set_ref::held_files;

#[derive(Debug)]
pub(super) struct OtherCache {
    pub cache: Cache,
    real_root: PathBuf,
    /// Whether a hard link can stand for the bytes: in a move within one disk.
    pub may_rename: bool,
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

impl OtherCache {
    pub fn open(source: &Cache, root: &Path, is_move: bool, is_self_contained: bool) -> Result<Self> {
        let cache = source.at(root, !is_self_contained)?;
        let root = cache.root();
        if lies_in(root, source.root()) || lies_in(source.root(), root) {
            return Err(overlap(root, source.root()));
        }
        if fs::find(root)?.is_some_and(|stat| stat.kind != fs::Kind::Folder) {
            return Err(Error::cannot(ErrorKind::InvalidArgument, "copy to", root, "it is not a folder"));
        }
        let (real_root, may_rename) = (fs::future_real_path(root), is_move && fs::is_same_disk(source.root(), root));
        Ok(Self { cache, real_root, may_rename, is_self_contained })
    }

    /// Fails when a link makes part of the repo the same in both caches, so that a move would remove its own result.
    pub fn require_apart(&self, source: &Cache, cargo: &Cargo) -> Result<()> {
        let parts = |folder: &RepoFolder| {
            let snapshots = cargo.commits.iter().map(|commit| folder.snapshot(commit));
            Vec::from_iter(
                [folder.path().to_owned(), folder.blobs(), folder.snapshots(), folder.refs()]
                    .into_iter()
                    .chain(snapshots),
            )
        };
        for (there, here) in parts(&self.folder(&cargo.repo)).iter().zip(parts(&cargo.folder)) {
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
    pub fn shared_file(&self, parcel: &Parcel, etag: &Etag) -> Option<PathBuf> {
        let layout = self.cache.layout();
        let may_share = !self.cache.switch(Switch::DisableSharedBlobs).value && !parcel.is_small();
        let hash =
            may_share.then(|| parcel.shared_as.clone().or_else(|| shared::find_by_etag(layout, etag, 4096)))??;
        Some(layout.shared_file(&hash)).filter(|file| fs::stat(file).is_ok_and(|stat| stat.size == parcel.size))
    }

    /// The bytes that each parcel will take. It goes by names and sizes, so it is a forecast.
    pub fn needs(&self, cargo: &Cargo, uses_copies: bool, counted: &mut HashSet<PathBuf>) -> Vec<u64> {
        let folder = self.folder(&cargo.repo);
        let mut need = |parcel: &Parcel| {
            let is_there = |path: PathBuf| self.own_file(&folder, &path, parcel.size).is_some();
            let lacking = parcel.names.iter().filter(|(commit, name)| !is_there(folder.file(commit, name))).count();
            let has_content = |etag| is_there(folder.blob(etag)) || self.shared_file(parcel, etag).is_some();
            let is_shared = parcel.shared_as.is_some() && !self.cache.switch(Switch::DisableSharedBlobs).value;
            match lacking {
                0 => 0,
                _ if self.may_rename && parcel.is_own => 0,
                _ if uses_copies => parcel.size.saturating_mul(lacking as u64),
                _ if parcel.etag.as_ref().is_some_and(has_content) => 0,
                _ if is_shared && !counted.insert(parcel.content_path.clone()) => 0,
                _ => parcel.size,
            }
        };
        cargo.parcels.iter().map(&mut need).collect()
    }

    /// What an interrupted copy left in the repo. The next one removes it.
    pub fn abandoned(&self, repo: &Repo) -> Vec<PathBuf> {
        let entries = self.folder(repo).path().read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| layout::is_own_temporary(entry.file_name().as_encoded_bytes()))
            .map(|it| it.path())
            .collect()
    }

    pub fn require_space(&self, all: &[Cargo], needed: u64) -> Result<()> {
        let abandoned = all.iter().flat_map(|cargo| self.abandoned(&cargo.repo));
        let regained: u64 = abandoned.filter_map(|path| Some(fs::stat_entry(&path).ok()?.freed_by_removal())).sum();
        self.cache.require_space(self.cache.root(), needed.saturating_sub(regained), &"copy")
    }

    /// The name that a ref gets. It is its own, unless that would take a file from those who use the destination's ref:
    /// the revision then gets a name beside it, which keeps a prune away.
    ///
    /// A name that was made up so, beside one of the source's `staying` refs, is given up where the real one is free.
    pub fn name_ref(&self, cargo: &Cargo, name: &RefName, commit: &Commit, staying: &[&RefName]) -> Result<CarriedRef> {
        let folder = self.folder(&cargo.repo);
        let current = |name: &RefName| Ok::<_, Error>(refs::read_at(&folder.ref_file(name))?.map(|it| it.commit));
        let stem = name.as_str().strip_suffix(&RefName::copy_suffix(commit));
        let mut name = match staying.iter().find(|real| Some(real.as_str()) == stem) {
            Some(&real) if current(real)?.is_none_or(|there| there == *commit) => real.clone(),
            _ => name.clone(),
        };
        if let Some(previous) = current(&name)?.filter(|previous| previous != commit)
            && self.would_lose_files(cargo, &previous, commit)?
        {
            name = format!("{name}{}", RefName::copy_suffix(commit)).parse()?;
        }
        Ok(CarriedRef { previous: current(&name)?, name, commit: commit.clone() })
    }

    fn would_lose_files(&self, cargo: &Cargo, from: &Commit, to: &Commit) -> Result<bool> {
        let folder = self.folder(&cargo.repo);
        let names = cargo.parcels.iter().flat_map(|parcel| &parcel.names);
        let coming: HashSet<&Path> = names.filter(|(commit, _)| commit == to).map(|(_, name)| name.as_path()).collect();
        let tree = tree::read_at(&cargo.folder.tree(to))?.unwrap_or_default();
        Ok(held_files(&folder.snapshot(from))?.iter().any(|name| {
            let etag = folder.file(from, name).read_link().ok().and_then(|target| layout::etag_of_path(&target));
            let is_carried = tree.get(name).is_some_and(|entry| Some(entry.etag()) == etag.as_ref());
            !(coming.contains(name.as_path()) || is_carried || folder.file(to, name).is_file())
        }))
    }
}
