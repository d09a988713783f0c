//! The streaming writer.

use std::io;
use std::path::Path;

use super::content::{Content, Destination};
use super::partial::{Abandoned, Partial};
use super::slot::Slot;
use crate::base::control::{Cancel, Control};
use crate::base::digest::{BATCH, Hasher};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::EtagKind;
use crate::base::names::repo::Repo;
use crate::disk::cache::Cache;
use crate::disk::shared::{self, StoreState};
use crate::fs;
use crate::read::lookup::CachedFile;

/// How much of one large write is done between two looks at the cancel token.
const LARGEST_STEP: usize = 8 * BATCH;

/// How a write begins.
#[derive(Debug)]
pub enum Begin {
    /// The repo or the shared store had the content. It is linked, and no bytes are needed.
    Cached(CachedFile),
    /// The bytes are needed, from [`Writer::offset`] on.
    Writer(Box<Writer>),
}

/// Takes one file's bytes, and publishes them if they have the declared size and hash.
///
/// It holds the blob's lock. Dropping it keeps the partial download, for the next writer to resume.
pub struct Writer {
    /// Small writes gather here until they are worth a second thread.
    buffer: Vec<u8>,
    hasher: Hasher,
    /// After a failure, the file and the hasher may disagree.
    has_failed: bool,
    cancel: Cancel,
    // Dropped in this order: the file, then its locks.
    partial: Partial,
    slot: Slot,
}

impl std::fmt::Debug for Writer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").field("partial", &self.partial.path).field("offset", &self.offset()).finish()
    }
}

impl Cache {
    /// Starts to store a file whose bytes the caller will fetch.
    ///
    /// It waits for any other client that is writing the same blob, and fails with [`ErrorKind::Busy`] after the
    /// control's lock timeout. The writer keeps the control's cancel token.
    pub fn begin_write(&self, destination: &Destination, content: &Content, control: &Control) -> Result<Begin> {
        let slot = Slot::lock(self, destination, content, control)?;
        if let Some(existing) = slot.find_existing(control)?
            && let Some(file) = slot.reuse(&existing, control)?
        {
            return Ok(Begin::Cached(file));
        }
        let earlier = Abandoned::find(&slot);
        Ok(Begin::Writer(Box::new(Writer::start(slot, earlier, control)?)))
    }

    /// Links content that the repo or the shared store has. If neither has it, nothing is written.
    #[cfg(feature = "hub")]
    pub(crate) fn link_held(
        &self,
        file: &Destination,
        content: &Content,
        control: &Control,
    ) -> Result<Option<CachedFile>> {
        if content.size > 0 && self.bytes_needed(&file.repo, content)? > 0 {
            return Ok(None);
        }
        match self.begin_write(file, content, control)? {
            Begin::Cached(file) => Ok(Some(file)),
            Begin::Writer(writer) if writer.offset() == writer.size() => writer.commit(control).map(Some),
            Begin::Writer(_) => Ok(None),
        }
    }

    /// Like [`begin_write`](Self::begin_write), but always takes the whole file, to replace what the cache has.
    ///
    /// Readers see the old bytes until the new ones are checked and committed.
    pub fn begin_overwrite(&self, destination: &Destination, content: &Content, control: &Control) -> Result<Writer> {
        Writer::start(Slot::lock(self, destination, content, control)?, None, control)
    }

    /// How many bytes of `content` would have to be fetched for `repo`: 0 when the repo or the shared store has it,
    /// and the rest when a partial download does. It takes no lock and hashes nothing, so it is a forecast.
    pub fn bytes_needed(&self, repo: &Repo, content: &Content) -> Result<u64> {
        let (layout, Content { etag, size, xet_hash, .. }) = (self.layout(), content);
        let folder = layout.repo(repo);
        let fits =
            |path: &Path| Ok::<_, Error>(fs::find(path)?.is_some_and(|stat| stat.is_file() && stat.size == *size));
        if !self.switch(Switch::DisableSymlinks).value {
            let may_share = etag.kind() == EtagKind::Sha256
                && !self.switch(Switch::DisableSharedBlobs).value
                && shared::state(layout)? == StoreState::Ours;
            let shared = || xet_hash.clone().or_else(|| shared::find_by_etag(layout, etag, content.search_budget()));
            if fits(&folder.blob(etag))?
                || (may_share && shared().map_or(Ok(false), |hash| fits(&layout.shared_file(&hash)))?)
            {
                return Ok(0);
            }
        }
        Ok(size - Abandoned::longest(&folder, content).map_or(0, |earlier| earlier.length()))
    }
}

impl Writer {
    pub(super) fn start(slot: Slot, earlier: Option<Abandoned>, control: &Control) -> Result<Self> {
        let needed = slot.content.size - earlier.as_ref().map_or(0, Abandoned::space_saved);
        slot.hold.cache.require_space(
            &slot.hold.folder.blobs(),
            needed,
            &format_args!("store {}", slot.destination.path),
        )?;
        slot.hold.create_repo()?;
        let mut hasher = slot.hasher();
        let partial = match earlier.map(|earlier| Partial::resume(&slot, earlier, &mut hasher, control)) {
            Some(Ok(partial)) => partial,
            _ => {
                control.cancel.check()?;
                hasher = slot.hasher();
                Partial::create(&slot)?
            }
        };
        let cancel = control.cancel.clone();
        let mut writer = Self { buffer: Vec::new(), hasher, has_failed: false, cancel, partial, slot };
        // A client that fetches ranges in parallel leaves a file of the full size, with holes.
        if writer.offset() == writer.size() && writer.slot.check(&writer.hasher.clone().finish()).is_err() {
            writer.restart()?;
        }
        Ok(writer)
    }

    /// How many bytes it has: where the next write goes. Above 0 at the start when a download is resumed.
    pub fn offset(&self) -> u64 {
        self.partial.length + self.buffer.len() as u64
    }

    /// The declared size.
    pub fn size(&self) -> u64 {
        self.slot.content.size
    }

    /// The partial file, for an app that fills it itself and then calls [`commit_filled`](Self::commit_filled).
    pub fn partial_path(&self) -> &Path {
        &self.partial.path
    }

    /// Adds bytes. More than the declared size is an error that discards the partial.
    pub fn append(&mut self, mut bytes: &[u8]) -> Result<()> {
        self.require_usable()?;
        self.cancel.check()?;
        let offset = self.offset().saturating_add(bytes.len() as u64);
        if offset > self.size() {
            return Err(self.reject(self.slot.mismatch("size", format_args!("{offset} bytes or more"), self.size())));
        }
        while !bytes.is_empty() {
            let is_direct = self.buffer.is_empty() && bytes.len() >= BATCH;
            let room = if is_direct { LARGEST_STEP } else { BATCH - self.buffer.len() };
            let (step, rest) = bytes.split_at(room.min(bytes.len()));
            if is_direct {
                self.cancel.check()?;
                self.write_through(step)?;
            } else {
                self.buffer.extend_from_slice(step);
                if self.buffer.len() == BATCH {
                    self.drain_buffer()?;
                }
            }
            bytes = rest;
        }
        Ok(())
    }

    /// Forgets all bytes and starts again from 0, as when a server ignores `Range`.
    pub fn restart(&mut self) -> Result<()> {
        self.require_usable()?;
        self.buffer.clear();
        self.hasher = self.slot.hasher();
        self.partial.truncate().inspect_err(|_| self.has_failed = true)
    }

    /// Checks the size and the hash, and publishes the file.
    ///
    /// Too few bytes leave the partial to be resumed. Wrong bytes discard it.
    pub fn commit(mut self, control: &Control) -> Result<CachedFile> {
        self.require_usable()?;
        self.drain_buffer()?;
        self.publish(control)
    }

    /// Like [`commit`](Self::commit), when the app wrote to [`partial_path`](Self::partial_path) itself.
    ///
    /// The app must have finished with that file. It is read back and hashed.
    pub fn commit_filled(mut self, control: &Control) -> Result<CachedFile> {
        self.require_usable()?;
        self.drain_buffer()?;
        self.partial.reopen()?;
        self.hasher = self.slot.hasher();
        if self.partial.length == self.size() {
            let Partial { file, path, length, .. } = &self.partial;
            self.hasher.read(file, path, *length, &mut control.counter(*length))?;
        }
        self.publish(control)
    }

    /// Ends the write and removes the partial download.
    pub fn discard(mut self) -> Result<()> {
        self.abandon()
    }

    pub(super) fn abandon(&mut self) -> Result<()> {
        self.has_failed = true;
        self.slot.hold.remove_repo_if_empty();
        self.partial.remove()
    }

    fn reject(&mut self, error: Error) -> Error {
        let _ = self.abandon();
        error
    }

    fn require_usable(&self) -> Result<()> {
        if self.has_failed {
            let cause = "an earlier call on this writer failed; begin again";
            return Err(Error::cannot(ErrorKind::InvalidArgument, "write", &self.slot.path, cause));
        }
        Ok(())
    }

    fn write_through(&mut self, bytes: &[u8]) -> Result<()> {
        self.hasher.update_during(bytes, || self.partial.append(bytes)).inspect_err(|_| self.has_failed = true)
    }

    pub(super) fn drain_buffer(&mut self) -> Result<()> {
        let mut buffer = std::mem::take(&mut self.buffer);
        self.write_through(&buffer)?;
        buffer.clear();
        self.buffer = buffer;
        Ok(())
    }

    pub(super) fn publish(&mut self, control: &Control) -> Result<CachedFile> {
        control.cancel.check()?;
        let length = fs::stat_open(&self.partial.file).at("read", &self.partial.path)?.size;
        if length != self.size() || length != self.partial.length {
            let error = self.slot.mismatch("size", format_args!("{length} bytes"), self.size());
            return Err(if length == self.partial.length && length < self.size() { error } else { self.reject(error) });
        }
        let digests = std::mem::take(&mut self.hasher).finish();
        // After a failed sync the system may drop the bytes, so the partial is not worth keeping either.
        let checked =
            self.slot.check(&digests).and_then(|()| fs::sync(&self.partial.file).at("sync", &self.partial.path));
        checked.map_err(|error| self.reject(error))?;
        let file = match self.slot.publish(&self.partial.path, &digests, control) {
            // A client that cannot see our lock took the partial for an abandoned one. It is still open here.
            Err(error) if error.kind() == ErrorKind::NotFound && fs::find_entry(&self.partial.path)?.is_none() => {
                let (copy, digests) = self.partial.rescue(&self.slot, control)?;
                self.slot.publish(copy.path(), &digests, control)?
            }
            published => published?,
        };
        self.partial.drop_origin();
        Ok(file)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if !self.has_failed && !self.partial.is_inherited() {
            let _ = self.partial.append(&self.buffer);
        }
    }
}

/// The [`Error`] is inside the `io::Error`.
impl io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.require_usable().and_then(|()| self.drain_buffer()).map_err(io::Error::other)
    }
}
