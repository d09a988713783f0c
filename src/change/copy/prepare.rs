//! Getting one content into the other cache, checked, for the writer to publish.

use std::path::Path;

use super::destination::DestinationCache;
use super::selection::ContentToCopy;
use crate::base::control::Control;
use crate::base::digest::{Digests, Wanted};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::{Etag, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::parallel::Meter;
use crate::disk::layout::{self, RepoFolder};
use crate::fs::{self, Temporary, hashing};
use crate::write::batch::BatchEntry;
use crate::write::content::{Content, Destination};
use crate::write::hold::Hold;
use crate::write::private_copy::{Advance, Staged};

pub(super) fn corrupt(source: &Path) -> Error {
    Error::cannot(ErrorKind::Mismatch, "copy", source, "it is corrupt; repair the cache, and download it again")
}

/// Whether a file of the destination holds the bytes that are to be copied. A move relies on it.
pub(super) fn has_bytes_of(content: &ContentToCopy, file: &Path, advance: Advance) -> Result<bool> {
    if fs::is_same_file(&content.source, file) {
        return Ok(true);
    }
    match content.etag.as_ref().filter(|etag| etag.kind() != EtagKind::Opaque) {
        Some(etag) => hashing::has_etag(file, etag, advance),
        None => {
            let mut digests = |path| hashing::digest(path, Wanted::SHA256, 1, advance).map(|hashed| hashed.digests);
            Ok(digests(file)? == digests(&content.source)?)
        }
    }
}

fn is_sound(content: &ContentToCopy, file: &Path, meter: &Meter) -> Result<bool> {
    has_bytes_of(content, file, &mut |_| meter.advance(0))
}

/// With no etag, nothing vouches for the source. It replaces other bytes only when those fail their own hash.
fn require_replaceable(content: &ContentToCopy, existing: &Path, meter: &Meter) -> Result<()> {
    if is_sound(content, existing, meter)? {
        return Ok(());
    }
    let etag = existing.read_link().ok().and_then(|target| layout::etag_of_path(&target));
    match etag.filter(|etag| etag.kind() != EtagKind::Opaque) {
        Some(etag) if !hashing::has_etag(existing, &etag, &mut |_| meter.advance(0))? => Ok(()),
        _ => {
            let cause = format_args!("{} has other bytes, and no hash vouches for these", existing.display());
            Err(Error::cannot(ErrorKind::Mismatch, "copy", &content.source, cause))
        }
    }
}

/// A repo of the destination, which none of our removals touches while this lives.
pub(super) struct HeldRepo<'a> {
    pub to: &'a DestinationCache,
    pub repo: &'a Repo,
    pub folder: RepoFolder,
    pub hold: Hold,
}

impl HeldRepo<'_> {
    /// Finds the bytes in the destination, or else stages them there.
    pub fn prepare(&self, content: &ContentToCopy, meter: &Meter, control: &Control) -> Result<BatchEntry> {
        let (cache, (commit, name)) = (&self.to.cache, &content.names[0]);
        content.names.iter().try_for_each(|(_, name)| name.require_storable())?;
        let paths = content.names.iter().map(|(commit, name)| self.folder.file(commit, name));
        let existing = Vec::from_iter(paths.filter(|path| path.is_file() && !fs::is_same_file(path, &content.source)));
        if content.etag.is_none() {
            existing.iter().try_for_each(|path| require_replaceable(content, path, meter))?;
        }
        // A hard link is not read, so it must not take the place of a file that may be sound.
        let may_link = self.to.may_hard_link && content.is_own && existing.is_empty();
        let as_copies = cache.uses_copies()? || (may_link && content.is_copy);
        let etag: Etag = match &content.etag {
            Some(etag) => etag.clone(),
            // It names no blob, so it is not worth reading the file.
            None if as_copies => "unknown".parse()?,
            None => {
                let wanted = Wanted::to_name(commit, content.size);
                hashing::digest(&content.source, wanted, 1, &mut |_| meter.advance(0))?.digests.name(Some(commit))?
            }
        };
        let home = if as_copies { self.folder.file(commit, name) } else { self.folder.blob(&etag) };
        let mut entry = BatchEntry {
            content: Content { stays_in_repo: content.is_onnx, ..Content::new(etag, content.size) },
            names: content.names.iter().map(|(commit, name)| Destination::new(self.repo, commit, name)).collect(),
            as_copies,
            staged: None,
        };
        if let Some(file) = self.to.own_file(&self.folder, &home, content.size)
            && !(as_copies && home.is_symlink())
            && is_sound(content, &file, meter)?
        {
            return meter.advance(content.size).map(|()| entry);
        }
        let is_shared = !as_copies && !content.is_small() && !content.is_onnx && cache.may_share(self.repo)?;
        if is_shared
            && let Some(file) = self.to.shared_file(content, &entry.content.etag)
            && let Some(hash) = layout::shared_of_path(&file)
            && is_sound(content, &file, meter)?
            && self.hold.adopt_shared(&entry, &hash, control)
        {
            return meter.advance(content.size).map(|()| entry);
        }
        let wanted = Wanted { xet: is_shared && entry.content.etag.kind() == EtagKind::Sha256, ..Wanted::NONE };
        let staged = entry.staged.insert(self.stage(content, may_link, wanted, meter)?);
        staged.digests.xet.take_if(|_| !is_shared);
        Ok(entry)
    }

    /// The bytes under a temporary name: as a second name for the same file, or else as a checked copy.
    fn stage(&self, content: &ContentToCopy, may_link: bool, also: Wanted, meter: &Meter) -> Result<Staged> {
        let link = || Temporary::hard_link(self.folder.new_temporary(), &content.source.canonicalize().ok()?).ok();
        // Unlike a rename, it leaves the source whole until the destination is.
        if let Some(file) = may_link.then(link).flatten() {
            let digests =
                Digests { sha256: content.etag.clone(), xet: content.shared_as.clone(), ..Digests::default() };
            return meter.advance(content.size).map(|()| Staged { file, digests });
        }
        let wanted = match &content.etag {
            Some(etag) => Wanted::to_check_at(&content.names[0].0, etag, content.size),
            None => Wanted::SHA256,
        };
        let staged =
            self.to.cache.stage(&self.folder, &content.source, wanted.and(also), &mut |bytes| meter.advance(bytes))?;
        let is_denied = content.etag.as_ref().is_some_and(|etag| staged.digests.contradicting(etag).is_some());
        // Some mirrors name a file by another of its hashes, so every one is tried before it counts as corrupt.
        if staged.digests.size != content.size || (is_denied && !is_sound(content, staged.file.path(), meter)?) {
            return Err(corrupt(&content.source));
        }
        Ok(staged)
    }
}
