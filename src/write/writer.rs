//! The streaming writer.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::abandoned::Abandoned;
use super::partial::{Partial, SAVE_INTERVAL};
use super::prefix_hashes::PrefixHashes;
use super::resume::resume;
use super::slot::Slot;
use crate::base::control::{Cancel, Control, Phase};
use crate::base::digest::{BATCH, Digests};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::ranges::RangeSet;
use crate::base::threads::alongside;
use crate::fs::hashing::each_batch;
use crate::fs::{self, Temporary};
use crate::read::lookup::CachedFile;

/// How much of one large write is done between two looks at the cancel token.
const LARGEST_STEP: usize = 8 * BATCH;

/// Takes one file's bytes, and publishes them if they have the declared size and hash.
///
/// It holds the blob's lock, and keeps no removal from the rest of the repo. Dropping it keeps the partial download, for the next writer to resume.
pub struct Writer {
    /// Small writes gather here until they are worth a second thread.
    buffer: Vec<u8>,
    /// When the buffer was last emptied. On a slow line it is emptied early, so that a crash costs little.
    drained_at: Instant,
    /// Where the buffer's bytes belong.
    cursor: u64,
    pub(super) hashes: PrefixHashes,
    /// After a failure, the file and the hashes may disagree.
    has_failed: AtomicBool,
    cancel: Cancel,
    // Dropped in this order: the file, then its locks.
    pub(super) partial: Partial,
    pub(super) slot: Slot,
}

impl std::fmt::Debug for Writer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").field("partial", &self.partial.path()).field("offset", &self.offset()).finish()
    }
}

impl Writer {
    pub(super) fn start(slot: Slot, earlier: Option<Abandoned>, control: &Control) -> Result<Self> {
        let needed = slot.content.size - earlier.as_ref().map_or(0, Abandoned::space_saved);
        slot.repo.cache.require_space(
            &slot.repo.folder.blobs(),
            needed,
            &format_args!("store {}", slot.destination.path),
        )?;
        let (partial, hashes) = match earlier.map(|earlier| resume(&slot, earlier, control)) {
            Some(Ok(resumed)) => resumed,
            _ => {
                control.cancel.check()?;
                (Partial::create(&slot, control)?, PrefixHashes::new(&slot))
            }
        };
        let (cursor, cancel) = (partial.prefix(), control.cancel.clone());
        let (drained_at, has_failed) = (Instant::now(), AtomicBool::new(false));
        Ok(Self { buffer: Vec::new(), drained_at, cursor, hashes, has_failed, cancel, partial, slot })
    }

    /// A small file is written in one step, so a crash leaves nothing of it to list.
    pub(super) fn introduced(self) -> Self {
        if self.size() > BATCH as u64 {
            self.partial.introduce();
        }
        self
    }

    /// Where the next [`append`](Self::append) goes. It is above 0 at the start when a download is resumed.
    pub fn offset(&self) -> u64 {
        self.cursor + self.buffer.len() as u64
    }

    /// The declared size.
    pub fn size(&self) -> u64 {
        self.slot.content.size
    }

    /// The ranges that are still needed, in order. Written ranges survive a pause or a crash.
    pub fn missing_ranges(&self) -> Vec<Range<u64>> {
        self.held().gaps(0..self.size())
    }

    pub(crate) fn held(&self) -> RangeSet {
        let mut held = self.partial.held();
        held.insert(self.cursor..self.offset());
        held
    }

    /// A second handle on the partial, which follows it under any name.
    pub(crate) fn open_again(&self) -> Result<std::fs::File> {
        self.partial.file.try_clone().at("read", self.partial.path())
    }

    /// The partial file, for an app that fills it itself and then calls [`commit_filled`](Self::commit_filled).
    ///
    /// After a pause, the next writer treats runs of about 4 KiB of zeros in it as missing.
    pub fn partial_path(&self) -> &Path {
        self.partial.lend()
    }

    /// Adds bytes at [`offset`](Self::offset). More than the declared size is an error that discards the partial.
    pub fn append(&mut self, mut bytes: &[u8]) -> Result<()> {
        self.require_usable()?;
        self.cancel.check()?;
        let offset = self.offset().saturating_add(bytes.len() as u64);
        if offset > self.size() {
            return Err(self.reject(self.too_long(offset)));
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
                let is_due = self.size() > BATCH as u64 && self.drained_at.elapsed() >= SAVE_INTERVAL;
                if self.buffer.len() == BATCH || is_due {
                    self.drain_buffer()?;
                }
            }
            bytes = rest;
        }
        Ok(())
    }

    /// Puts bytes at `offset`. Any number of threads may call it at once, in any order.
    ///
    /// Bytes that were already written are not overwritten. A range past the declared size is refused with
    /// [`ErrorKind::Mismatch`], and costs nothing else.
    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.put(offset, bytes).map(drop)
    }

    /// Like [`write_at`](Self::write_at), and gives how many of the bytes were new.
    pub(crate) fn put(&self, mut offset: u64, bytes: &[u8]) -> Result<u64> {
        self.require_usable()?;
        let (end, mut gained) = (offset.saturating_add(bytes.len() as u64), 0);
        if end > self.size() {
            return Err(self.too_long(end));
        }
        for step in bytes.chunks(LARGEST_STEP) {
            self.cancel.check()?;
            gained += self.fill_gaps(offset, step, &|start, piece| {
                self.partial.write(start, piece)?;
                self.hashes.follow(&self.partial, start, piece)?;
                self.partial.save_if_due()
            })?;
            offset += step.len() as u64;
        }
        Ok(gained)
    }

    /// Hands `write` those pieces of `bytes` that the file lacks, and gives their size.
    pub(super) fn fill_gaps(&self, offset: u64, bytes: &[u8], write: &dyn Fn(u64, &[u8]) -> Result<()>) -> Result<u64> {
        let mut gained = 0;
        for gap in self.partial.reserve(offset..offset + bytes.len() as u64)? {
            let piece = &bytes[(gap.start - offset) as usize..(gap.end - offset) as usize];
            write(gap.start, piece).inspect_err(|_| self.has_failed.store(true, Relaxed))?;
            gained += piece.len() as u64;
        }
        Ok(gained)
    }

    /// Forgets all bytes and starts again from 0, as when a server ignores `Range`.
    pub fn restart(&mut self) -> Result<()> {
        self.require_usable()?;
        self.buffer.clear();
        (self.cursor, self.hashes) = (0, PrefixHashes::new(&self.slot));
        self.partial.truncate().inspect_err(|_| self.has_failed.store(true, Relaxed))
    }

    /// Checks the size and the hash, and publishes the file.
    ///
    /// Too few bytes leave the partial to be resumed. Wrong bytes discard it.
    pub fn commit(mut self, control: &Control) -> Result<CachedFile> {
        self.require_usable()?;
        self.drain_buffer()?;
        if self.partial.take_revision() || self.partial.is_lent() {
            self.hashes = PrefixHashes::new(&self.slot);
        }
        self.publish(control)
    }

    /// Like [`commit`](Self::commit), when the app wrote to [`partial_path`](Self::partial_path) itself.
    ///
    /// The app must have finished with that file. It is read back and hashed.
    pub fn commit_filled(mut self, control: &Control) -> Result<CachedFile> {
        self.require_usable()?;
        self.drain_buffer()?;
        self.partial.lend();
        self.partial.reopen()?;
        self.hashes = PrefixHashes::new(&self.slot);
        self.publish(control)
    }

    /// Ends the write and removes the partial download.
    pub fn discard(mut self) -> Result<()> {
        self.abandon()
    }

    pub(super) fn abandon(&mut self) -> Result<()> {
        self.has_failed.store(true, Relaxed);
        self.slot.repo.remove_repo_if_empty();
        self.partial.remove()
    }

    fn reject(&mut self, error: Error) -> Error {
        let _ = self.abandon();
        error
    }

    fn too_long(&self, end: u64) -> Error {
        self.slot.mismatch("size", format_args!("{end} bytes or more"), self.size())
    }

    fn require_usable(&self) -> Result<()> {
        if self.has_failed.load(Relaxed) {
            let cause = "an earlier call on this writer failed; begin again";
            return Err(Error::cannot(ErrorKind::InvalidArgument, "write", &self.slot.path, cause));
        }
        Ok(())
    }

    fn write_through(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.fill_gaps(self.cursor, bytes, &|start, piece| {
            self.hashes.offer_during(start, piece, || self.partial.write(start, piece))?;
            if self.partial.is_in_order() {
                return Ok(());
            }
            self.hashes.follow(&self.partial, start, piece).and_then(|()| self.partial.save_if_due())
        });
        written.inspect_err(|_| self.has_failed.store(true, Relaxed))?;
        self.cursor += bytes.len() as u64;
        Ok(())
    }

    pub(super) fn drain_buffer(&mut self) -> Result<()> {
        let mut buffer = std::mem::take(&mut self.buffer);
        self.write_through(&buffer)?;
        buffer.clear();
        (self.buffer, self.drained_at) = (buffer, Instant::now());
        Ok(())
    }

    /// Syncs a large partial again and again while `fill` runs, so that the last sync has little to wait for.
    pub(super) fn while_syncing(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        const SMALLEST: u64 = 64 << 20;
        const PAUSE: Duration = Duration::from_millis(20);
        struct Finish<'a>(&'a Cancel);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.cancel();
            }
        }
        let Some(Ok(file)) = (self.size() >= SMALLEST).then(|| self.partial.file.try_clone()) else {
            return fill(self);
        };
        let filled = Cancel::new();
        let keep_syncing = || {
            while !filled.is_cancelled() {
                fs::sync(&file)?;
                std::thread::sleep(PAUSE);
            }
            Ok(())
        };
        let (result, synced) = alongside(1, keep_syncing, |_| {
            let _finish = Finish(&filled);
            fill(self)
        });
        result.and(synced.into_iter().collect::<io::Result<()>>().at("sync", self.partial.path()))
    }

    pub(super) fn publish(&mut self, control: &Control) -> Result<CachedFile> {
        control.cancel.check()?;
        let (held, path) = (self.partial.held(), self.partial.path().to_owned());
        let look = || fs::stat_open(&self.partial.file).map(|stat| stat.size).at("read", &path);
        let mut length = look()?;
        // On a network, the size of a moment ago may be given for writes that are still on their way.
        if length < held.end() && fs::sync(&self.partial.file).is_ok() {
            fs::outwait_stale_looks(self.slot.repo.folder.path(), &control.cancel)?;
            length = look()?;
        }
        if held.bytes() != self.size() || length != self.size() {
            // Somebody has cut the file, or has added to one that only we write.
            let is_spoilt =
                length > self.size() || length < held.end() || (self.partial.is_in_order() && length > held.end());
            let error = self.slot.mismatch(
                "size",
                format_args!("{} bytes", if is_spoilt { length } else { held.bytes() }),
                self.size(),
            );
            return Err(if is_spoilt { self.reject(error) } else { error });
        }
        // A file that the app has filled is simply read, like one that is stored.
        let file = Some(&self.slot.destination.path).filter(|_| !self.partial.is_lent());
        let (mut synced, phase) = (Ok(()), file.map_or(Phase::Working, |_| Phase::Verifying));
        let mut advance = control.counter_in(phase, file, length - self.hashes.length());
        let mut sync = || synced = fs::sync(&self.partial.file).at("sync", &path);
        let hashed = self.hashes.catch_up(&self.partial, &control.cancel, &mut advance, &mut sync);
        drop(advance);
        // After a failed sync the system may drop the bytes, so the partial is not worth keeping either.
        synced.map_err(|error| self.reject(error))?;
        let digests = hashed.map(|()| self.hashes.digests())?;
        self.slot.check(&digests).map_err(|error| self.reject(error))?;
        let file = match self.slot.publish(&path, &digests, control) {
            // A client that cannot see our lock took the partial for an abandoned one. It is still open here.
            Err(error) if error.kind() == ErrorKind::NotFound && fs::find_entry(&path)?.is_none() => {
                let (copy, digests) = self.rescue(control)?;
                self.slot.publish(copy.path(), &digests, control)?
            }
            published => published?,
        };
        self.partial.forget();
        Ok(file)
    }

    /// A checked and synced copy of the partial, under a name that no writer resumes or removes.
    fn rescue(&self, control: &Control) -> Result<(Temporary, Digests)> {
        let (folder, mut hasher) = (&self.slot.repo.folder, self.slot.hasher());
        let path = folder.new_temporary();
        let mut file = folder.area().create_file(&path).at("create", &path)?;
        let copy = Temporary::at(path);
        each_batch(&self.partial.file, self.partial.path(), self.size(), |batch| {
            hasher.update_during(batch, || file.write_all(batch)).at("write", copy.path())?;
            control.cancel.check()
        })?;
        let digests = hasher.finish();
        self.slot.check(&digests)?;
        fs::sync(&file).at("sync", copy.path())?;
        Ok((copy, digests))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if !self.has_failed.load(Relaxed) && !self.partial.is_inherited() {
            let _ = self.fill_gaps(self.cursor, &self.buffer, &|start, piece| self.partial.write(start, piece));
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
