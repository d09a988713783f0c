//! Storing content that is already whole: bytes in memory, or a finished file.

use std::path::Path;

use super::content::{Content, Destination};
use super::partial::Partial;
use super::slot::Slot;
use super::writer::Writer;
use crate::base::control::Control;
use crate::base::digest::{BATCH, Digests, Hasher, Wanted};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::Etag;
use crate::disk::layout;
use crate::fs::hashing::{self, each_batch};
use crate::fs::{self, Stat, Temporary};
use crate::read::cache::Cache;
use crate::read::lookup::CachedFile;

/// What becomes of a file that is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// It stays as it is.
    Copy,
    /// It is gone once it is stored, and stays on failure. On the cache's own disk, no byte is copied.
    Move,
}

type Advance<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Bytes(&'a [u8]),
    File(&'a Path, Stat, Transfer),
}

impl Source<'_> {
    fn size(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File(_, stat, _) => stat.size,
        }
    }

    fn each_batch(&self, advance: Advance, mut consume: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut consume = |batch: &[u8]| consume(batch).and_then(|()| advance(batch.len() as u64));
        match self {
            Self::Bytes(bytes) => bytes.chunks(8 * BATCH).try_for_each(consume),
            Self::File(path, before, _) => {
                let (file, _) = fs::open_unnoticed(path).at("read", path)?;
                each_batch(&file, path, before.size, &mut consume)?;
                hashing::require_unchanged(&file, path, before)
            }
        }
    }

    fn digest(&self, wanted: Wanted, threads: usize, advance: Advance) -> Result<Digests> {
        let mut hasher = Hasher::new(wanted, self.size(), threads);
        self.each_batch(advance, |batch| {
            hasher.update(batch);
            Ok(())
        })?;
        Ok(hasher.finish())
    }
}

impl Cache {
    /// Stores bytes from memory. They are checked against `etag`. So is a blob that the cache has already, and they
    /// replace one that is damaged.
    ///
    /// With no etag, one is computed: the SHA-256 from 1 MiB on, and the git hash below that.
    pub fn store_bytes(
        &self,
        destination: &Destination,
        etag: Option<&Etag>,
        bytes: &[u8],
        control: &Control,
    ) -> Result<CachedFile> {
        self.name_and_store(destination, etag, Source::Bytes(bytes), control)
    }

    /// Stores a finished file, as [`store_bytes`](Self::store_bytes) does. An etag saves one pass over the file.
    pub fn store_file(
        &self,
        destination: &Destination,
        etag: Option<&Etag>,
        source: &Path,
        transfer: Transfer,
        control: &Control,
    ) -> Result<CachedFile> {
        let (_, stat) = fs::open_regular(source).at("read", source)?;
        if transfer == Transfer::Move && self.is_own_content(source)? {
            return Err(Error::cannot(ErrorKind::InvalidArgument, "move", source, "it belongs to the cache; copy it"));
        }
        let file = self.name_and_store(destination, etag, Source::File(source, stat, transfer), control)?;
        if transfer == Transfer::Move {
            remove_source(source)?;
        }
        Ok(file)
    }

    fn is_own_content(&self, source: &Path) -> Result<bool> {
        let Some(root) = fs::if_present(self.root().canonicalize()).at("read", self.root())? else { return Ok(false) };
        let spelled = std::path::absolute(source).at("read", source)?;
        let real = fs::locate(&spelled).at("read", source)?;
        let Ok(inside) = real.strip_prefix(root).or(spelled.strip_prefix(self.root())) else { return Ok(false) };
        let is_in_snapshot = inside.components().nth(1).is_some_and(|part| part.as_os_str() == layout::SNAPSHOTS);
        Ok(is_in_snapshot || layout::etag_of_path(inside).is_some() || layout::shared_of_path(inside).is_some())
    }

    fn name_and_store(
        &self,
        destination: &Destination,
        etag: Option<&Etag>,
        source: Source,
        control: &Control,
    ) -> Result<CachedFile> {
        let (size, commit) = (source.size(), &destination.commit);
        let (etag, is_checked) = match etag {
            Some(etag) => (etag.clone(), false),
            None => {
                (source.digest(Wanted::to_name(commit, size), 1, &mut control.counter(size))?.name(Some(commit))?, true)
            }
        };
        self.store(destination, &Content::new(etag, size), is_checked, source, control, &mut control.counter(size))
    }

    /// `is_checked` says that the source was just found to be `content`. What is written is hashed in any case.
    pub(super) fn store(
        &self,
        destination: &Destination,
        content: &Content,
        is_checked: bool,
        source: Source,
        control: &Control,
        advance: Advance,
    ) -> Result<CachedFile> {
        let slot = Slot::lock(self, destination, content, control)?;
        // No blob's lock covers the second name of a file that is moved.
        let _hold = self.hold(&destination.repo, control)?;
        if let Some(existing) = slot.find_own(control)? {
            if is_checked {
                advance(source.size())?;
            } else {
                slot.check(&source.digest(slot.wanted_to_check(), 1, advance)?)?;
            }
            if let Some(file) = slot.reuse(&existing, control)? {
                return Ok(file);
            }
        }
        if let Source::File(path, _, Transfer::Move) = source
            && let Some(second_name) = link_into_cache(&slot, path)?
        {
            let digests = source.digest(slot.wanted(), self.threads(), advance)?;
            slot.check(&digests)?;
            return publish_moved(&slot, path, second_name, &digests, control);
        }
        let mut writer = Writer::start(slot, None, control)?;
        let written = writer.while_syncing(|writer| {
            source.each_batch(advance, |batch| writer.append(batch)).and_then(|()| writer.drain_buffer())
        });
        written.and_then(|()| writer.publish(control)).inspect_err(|_| drop(writer.abandon()))
    }
}

/// Publishes `second_name` and removes `source`. While the file has both names it is read-only, so that an app which
/// uses its path again after a failure cannot change the blob.
fn publish_moved(
    slot: &Slot,
    source: &Path,
    second_name: Temporary,
    digests: &Digests,
    control: &Control,
) -> Result<CachedFile> {
    let permissions = std::fs::metadata(source).at("read", source)?.permissions();
    // A temporary file is often private to its owner, and a blob must not be.
    let model = Partial::create(slot, control)?;
    let sealed = fs::copy_access(&model.file, source).and_then(|()| fs::forbid_writes(source)).at("store", source);
    let published = sealed.and_then(|()| slot.publish(second_name.path(), digests, control));
    drop(second_name);
    let has_one_name = |path: &Path| fs::stat_entry(path).is_ok_and(|stat| stat.is_file() && stat.hard_links <= 1);
    if published.is_err() && has_one_name(source) {
        let _ = std::fs::set_permissions(source, permissions);
    }
    let file = published?;
    remove_source(source)?;
    if has_one_name(file.blob_path()) {
        let _ = fs::copy_access(&model.file, file.blob_path());
    }
    Ok(file)
}

fn remove_source(source: &Path) -> Result<()> {
    fs::if_present(std::fs::remove_file(source)).map(drop).at("remove the stored file", source)
}

/// Syncs a file on the cache's disk and gives it a name there, unless it has another through which it could change.
fn link_into_cache(slot: &Slot, source: &Path) -> Result<Option<Temporary>> {
    let stat = fs::stat_entry(source).at("read", source)?;
    if !stat.is_file() || stat.hard_links > 1 || fs::sync_file(source).is_err() {
        return Ok(None);
    }
    slot.repo.create_repo()?;
    Ok(Temporary::hard_link(slot.repo.folder.new_temporary(), source).ok())
}
