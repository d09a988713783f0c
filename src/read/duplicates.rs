//! Finding the files that both the cache and another app hold.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::other_apps;
use super::scan::run::ScanOptions;
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::error::Result;
use crate::base::names::hash::{Etag, EtagKind};
use crate::base::names::repo::Repo;
use crate::fs::{self, hashing};
use crate::read::cache::Cache;

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duplicate {
    /// The file outside.
    pub path: PathBuf,
    /// A repo that has the same bytes.
    pub repo: Repo,
    /// That repo's file, under `snapshots/`.
    pub cached_path: PathBuf,
    /// The size in bytes.
    pub size: u64,
}

impl Cache {
    /// Lists the files under `folders` that the writable cache holds too. It writes nothing.
    ///
    /// Only files of a size that the cache has are hashed. Links and hard links to the cache's files are not listed,
    /// since they take no space. A clone, or a hard link on Windows, cannot be told from a copy, and is listed.
    pub fn find_duplicates(&self, folders: &[PathBuf], control: &Control) -> Result<Vec<Duplicate>> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let files = || {
            let revisions = scan.repos().iter().flat_map(|info| info.revisions().iter().map(move |it| (info, it)));
            let files = revisions.flat_map(|(info, revision)| revision.files().map(move |file| (info, file)));
            files.filter(|(_, file)| file.size() > 0 && file.route_into_layer().is_none())
        };
        let mut by_size = HashMap::new();
        files().for_each(|(_, file)| drop(by_size.insert(file.size(), Vec::new())));
        other_apps::find_by_size(folders, &mut by_size, control)?;
        let sha256 = |path: &Path, size| -> Result<Option<Etag>> {
            let hashed = hashing::digest(path, Wanted::SHA256, 1, &mut control.counter(size));
            control.cancel.check().map(|()| hashed.ok()?.digests.sha256)
        };

        // For each hash, the first of the cache's files. Every path that was seen, as real path and as inode.
        let (mut cached, mut seen, mut inodes) = (HashMap::new(), HashSet::new(), HashMap::new());
        let mut is_new = |path: &Path| {
            let Some(stat) = fs::stat(path).ok().filter(|_| seen.insert(fs::future_real_path(path))) else {
                return false;
            };
            let earlier = (stat.hard_links > 1).then(|| inodes.insert(stat.inode, path.to_owned())).flatten();
            earlier.is_none_or(|earlier| !fs::is_same_file(&earlier, path))
        };
        let mut candidates = Vec::new();
        let has_candidates = |size| by_size.get(&size).is_some_and(|found| !found.is_empty());
        for (info, file) in files().filter(|(_, file)| has_candidates(file.size()) && is_new(&file.path())) {
            let is_sha256 = |etag: &Etag| etag.kind() == EtagKind::Sha256 && file.revision.commit().len() != 64;
            let hash =
                file.etag().filter(is_sha256).map_or_else(|| sha256(&file.path(), file.size()), |it| Ok(Some(it)));
            if let Some(hash) = hash? {
                cached.entry(hash).or_insert((info.repo(), file.path()));
            }
        }
        for (size, found) in &by_size {
            candidates.extend(found.iter().map(|candidate| (&candidate.path, *size, candidate.claimed.clone())));
        }
        candidates.sort_unstable_by(|a, b| a.0.cmp(b.0));

        let (root, mut duplicates) = (fs::future_real_path(self.root()), Vec::new());
        for (path, size, claimed) in candidates {
            let is_other = claimed.is_some_and(|hash| !cached.contains_key(&hash));
            if is_other || !is_new(path) || fs::future_real_path(path).starts_with(&root) {
                continue;
            }
            if let Some((repo, cached_path)) = sha256(path, size)?.and_then(|hash| cached.get(&hash)) {
                let (path, repo, cached_path) = (path.clone(), Repo::clone(repo), cached_path.clone());
                duplicates.push(Duplicate { path, repo, cached_path, size });
            }
        }
        Ok(duplicates)
    }
}
