//! Taking wanted content from the files of other apps.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::slot::Slot;
use crate::base::control::{Control, Notice, NoticeKind};
use crate::base::digest::Wanted;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::{Etag, EtagKind};
use crate::base::size::format_size;
use crate::disk::cache::Cache;
use crate::fs::{self, hashing};
use crate::read::other_apps::{self, Candidate};

impl Cache {
    /// Stores those of the `wanted` files whose content lies under `folders`, and gives the bytes that this saves.
    ///
    /// Each folder is walked once. A file is found by Ollama's name for it, or else by its size, and is hashed before
    /// it is trusted. The cache gets a clone or a copy, so the other app's file never changes, and its later edits do
    /// not reach the cache. Content that the cache has, or whose etag is no hash, is left to the download.
    pub fn reuse(&self, folders: &[PathBuf], wanted: &[(Destination, Content)], control: &Control) -> Result<u64> {
        let mut by_size = HashMap::new();
        let mut lacking = Vec::new();
        for file @ (destination, content) in wanted.iter().filter(|_| !folders.is_empty()) {
            let path = self.layout().repo(&destination.repo).file(&destination.commit, &destination.path);
            if content.etag.kind() != EtagKind::Opaque
                && destination.path.require_storable().is_ok()
                && !fs::stat(&path).is_ok_and(|stat| stat.size == content.size)
                && self.bytes_needed(&destination.repo, content)? > 0
            {
                by_size.insert(content.size, Vec::new());
                lacking.push(file);
            }
        }
        other_apps::find_by_size(folders, &mut by_size, control)?;
        let mut reused = 0;
        for (destination, content) in lacking {
            let Some(candidates) = by_size.get_mut(&content.size).filter(|found| !found.is_empty()) else { continue };
            let slot = match Slot::lock(self, destination, content, control) {
                // The download reports a name that is taken, and goes on with the other files.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                slot => slot?,
            };
            if let Some(existing) = slot.find_existing(control)?
                && slot.reuse(&existing, control)?.is_some()
            {
                continue;
            }
            reused += if take_one(&slot, candidates, control)? { content.size } else { 0 };
        }
        if reused > 0 {
            let message = format!("reused {} that was on this machine already", format_size(reused));
            control.tell(Notice { kind: NoticeKind::Reused, file: None, message, bytes: reused });
        }
        Ok(reused)
    }
}

/// Whether one of the candidates had the content. Shards have one size, so each candidate's hash is remembered.
fn take_one(slot: &Slot, candidates: &mut [Candidate], control: &Control) -> Result<bool> {
    let (content, wanted) = (&slot.content, slot.wanted_to_check());
    let take = |path: &Path| match slot.copy_in(path, control, &mut control.counter(content.size)) {
        Ok(_) => Ok(true),
        // A file of another app that cannot be read, or is not what it seemed, is no reason to fail.
        Err(error) if error.path() == Some(path) || error.kind() == ErrorKind::Mismatch => Ok(false),
        Err(error) => Err(error),
    };
    let is_named = |candidate: &Candidate, etag: &Etag| candidate.claimed_sha256().as_ref() == Some(etag);
    for candidate in candidates.iter().filter(|candidate| is_named(candidate, &content.etag)) {
        if take(&candidate.path)? {
            return Ok(true);
        }
    }
    for candidate in
        candidates.iter_mut().filter(|candidate| wanted != Wanted::SHA256 || candidate.claimed_sha256().is_none())
    {
        if candidate.hashed.as_ref().is_none_or(|(before, _)| before.and(wanted) != *before) {
            let hashed = hashing::digest(&candidate.path, wanted, 1, &mut control.counter(content.size));
            control.cancel.check()?;
            candidate.hashed = Some((wanted, hashed.map(|hashed| hashed.digests).unwrap_or_default()));
        }
        let is_it = candidate.hashed.as_ref().is_some_and(|(_, digests)| digests.confirms(content.hash()));
        if is_it && take(&candidate.path)? {
            return Ok(true);
        }
    }
    Ok(false)
}
