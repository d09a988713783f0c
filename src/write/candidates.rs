//! Files that may have wanted content and cannot be linked: in other revisions, another cache or other apps' folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use once_cell::unsync::Lazy;

use super::content::{Content, Destination};
use super::download::DownloadFile;
use super::slot::Slot;
use super::sources::has_size;
use crate::base::control::{Control, Notice, NoticeKind};
use crate::base::digest::Wanted;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::{Commit, Etag, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::base::size::human_size;
use crate::base::threads::locked;
use crate::disk::{layout, tree};
use crate::fs::hashing;
use crate::read::cache::Cache;
use crate::read::lookup::CachedFile;
use crate::read::other_apps::{self, Candidate};

/// Gathered once for all the files of a download, and then shared by its threads.
#[derive(Default)]
pub(crate) struct Candidates {
    by_etag: Mutex<HashMap<Etag, Vec<Candidate>>>,
    /// Those of other apps.
    by_size: HashMap<u64, Mutex<Vec<Candidate>>>,
    reused_bytes: AtomicU64,
}

impl Candidates {
    /// Adds a file that a name or a record gives as this content.
    pub fn add(&self, path: PathBuf, content: &Content) {
        self.add_claiming(path, content, Some(content.etag.clone()));
    }

    fn add_claiming(&self, path: PathBuf, content: &Content, claimed: Option<Etag>) {
        locked(&self.by_etag).entry(content.etag.clone()).or_default().push(Candidate { path, claimed, hashed: None });
    }

    /// Adds what a cache could link, for a write into another.
    pub fn add_cache(&self, cache: &Cache, repo: &Repo, files: &[&DownloadFile]) {
        for DownloadFile { content, .. } in files {
            cache.sources(repo, content).for_each(|(_, path)| self.add(path, content));
        }
    }

    /// Adds the files of the same names in the repo's revisions, unless a link or a tree says that they differ.
    pub fn add_revisions(&self, cache: &Cache, repo: &Repo, files: &[&DownloadFile]) {
        let folder = cache.layout().repo(repo);
        let mut names: Vec<RepoPath> = files.iter().map(|file| file.path.clone()).collect();
        names.sort_unstable();
        let snapshots = folder.snapshots().read_dir().into_iter().flatten().flatten();
        for commit in snapshots.filter_map(|entry| Commit::from_hex(entry.file_name().to_str()?)) {
            let tree = Lazy::new(|| tree::cached_entries(&folder, &commit, &names).ok().flatten().unwrap_or_default());
            for DownloadFile { path: name, content, .. } in files {
                let path = folder.file(&commit, name);
                if !has_size(&path, content) {
                    continue;
                }
                // Some clients name a blob by its Xet hash, or by a hash of another kind.
                let is_xet_hash =
                    |etag: &Etag| content.xet_hash.as_ref().is_some_and(|hash| hash.as_str() == etag.as_str());
                let blob = path.read_link().ok().and_then(|target| layout::etag_of_path(&target));
                let named = blob.filter(|etag| etag.kind() == content.etag.kind() && !is_xet_hash(etag));
                let claimed = named.or_else(|| Some(tree.get(name)?.etag().clone()));
                if claimed.as_ref().is_none_or(|claimed| *claimed == content.etag) {
                    self.add_claiming(path, content, claimed);
                }
            }
        }
    }

    /// Adds the files under `folders` that have the size of content which the cache lacks. Each folder is walked once.
    pub fn add_folders<'a>(
        &mut self,
        cache: &Cache,
        folders: &[PathBuf],
        wanted: impl Iterator<Item = (&'a Repo, &'a Content)>,
        control: &Control,
    ) -> Result<()> {
        let mut by_size = HashMap::new();
        for (repo, content) in
            wanted.filter(|(_, content)| !folders.is_empty() && content.etag.kind() != EtagKind::Opaque)
        {
            if cache.bytes_needed(repo, content)? > 0 {
                by_size.insert(content.size, Vec::new());
            }
        }
        other_apps::find_by_size(folders, &mut by_size, control)?;
        let found = by_size.into_iter().filter(|(_, found)| !found.is_empty());
        self.by_size.extend(found.map(|(size, found)| (size, Mutex::new(found))));
        Ok(())
    }

    pub fn may_have(&self, content: &Content) -> bool {
        self.by_size.contains_key(&content.size) || locked(&self.by_etag).contains_key(&content.etag)
    }

    /// Fills the slot with a whole file: one that the cache can link, or else a copy of a candidate.
    pub(super) fn store(&self, slot: &Slot, control: &Control) -> Result<Option<CachedFile>> {
        if let Some(existing) = slot.find_existing(control)?
            && let Some(file) = slot.reuse(&existing, control)?
        {
            return Ok(Some(file));
        }
        let mut by_etag = locked(&self.by_etag).remove(&slot.content.etag).unwrap_or_default();
        if let Some(file) = copy_first_match(slot, &mut by_etag, control)? {
            return Ok(Some(file));
        }
        let Some(by_size) = self.by_size.get(&slot.content.size) else { return Ok(None) };
        let file = copy_first_match(slot, &mut locked(by_size), control)?;
        Ok(file.inspect(|file| _ = self.reused_bytes.fetch_add(file.size(), Relaxed)))
    }

    /// Tells how many bytes came from other apps, and gives that number.
    pub fn report_reuse(&self, control: &Control) -> u64 {
        let bytes = self.reused_bytes.load(Relaxed);
        if bytes > 0 {
            let message = format!("reused {} that was on this machine already", human_size(bytes));
            control.tell(Notice { kind: NoticeKind::Reused, file: None, message, bytes });
        }
        bytes
    }
}

/// One that claims to be the content is checked as it is copied. Any other is hashed first, and since shards have one
/// size, its hash is remembered.
fn copy_first_match(slot: &Slot, candidates: &mut [Candidate], control: &Control) -> Result<Option<CachedFile>> {
    let (content, wanted) = (&slot.content, slot.wanted_to_check());
    let copy = |path: &Path| match slot.copy_in(path, control) {
        // A file that cannot be read, or is not what it seemed, is no reason to fail.
        Err(error) if error.path() == Some(path) || error.kind() == ErrorKind::Mismatch => Ok(None),
        copied => copied.map(Some),
    };
    for candidate in candidates.iter().filter(|candidate| candidate.claimed.as_ref() == Some(&content.etag)) {
        if let Some(file) = copy(&candidate.path)? {
            return Ok(Some(file));
        }
    }
    let is_worth_hashing = |candidate: &&mut Candidate| {
        content.etag.kind() != EtagKind::Opaque
            && candidate.claimed.as_ref().is_none_or(|claimed| *claimed != content.etag && wanted != Wanted::SHA256)
    };
    for candidate in candidates.iter_mut().filter(is_worth_hashing) {
        if candidate.hashed.as_ref().is_none_or(|(before, _)| before.and(wanted) != *before) {
            let hashed = hashing::digest(&candidate.path, wanted, 1, &mut control.counter(content.size));
            control.cancel.check()?;
            candidate.hashed = Some((wanted, hashed.map(|hashed| hashed.digests).unwrap_or_default()));
        }
        if candidate.hashed.as_ref().is_some_and(|(_, digests)| digests.confirms(content.hash()))
            && let Some(file) = copy(&candidate.path)?
        {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

impl Cache {
    /// Stores those of the `wanted` files whose content lies under `folders`, and gives the bytes that this saves.
    ///
    /// Each folder is walked once. A file is found by Ollama's name for it, or else by its size, and is hashed before
    /// it is trusted. The cache gets a clone or a copy, so the other app's file never changes, and its later edits do
    /// not reach the cache. Content that the cache has, or whose etag is no hash, is left to the download.
    pub fn reuse(&self, folders: &[PathBuf], wanted: &[(Destination, Content)], control: &Control) -> Result<u64> {
        let is_lacking = |(file, content): &&(Destination, Content)| {
            let path = self.layout().repo(&file.repo).file(&file.commit, &file.path);
            file.path.require_storable().is_ok() && !has_size(&path, content)
        };
        let (lacking, mut candidates) = (Vec::from_iter(wanted.iter().filter(is_lacking)), Candidates::default());
        candidates.add_folders(self, folders, lacking.iter().map(|(file, content)| (&file.repo, content)), control)?;
        for (destination, content) in lacking.into_iter().filter(|(_, content)| candidates.may_have(content)) {
            match Slot::lock(self, destination, content, control) {
                // The download reports a name that is taken, and goes on with the other files.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                slot => drop(candidates.store(&slot?, control)?),
            }
        }
        Ok(candidates.report_reuse(control))
    }
}
