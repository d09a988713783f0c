//! Hashing a partial's beginning while the rest arrives, so that little is left for the end.

use std::sync::Mutex;

use super::partial::Partial;
use super::slot::Slot;
use crate::base::control::Cancel;
use crate::base::digest::{BATCH, Digests, Hasher, Wanted};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::threads::locked;
use crate::fs::hashing::each_batch_in;

/// How much one write hashes beside its own bytes. It is enough to catch up, and too little to stall a connection.
const CATCH_UP_STEP: u64 = 4 << 20;
/// Any of a download's threads may read, and the allocator keeps each thread's buffer.
const READ_SIZE: usize = 256 << 10;

#[derive(Clone)]
struct Prefix {
    hasher: Hasher,
    length: u64,
}

impl Prefix {
    /// Hashes bytes that are in the file at `offset`, if they come next.
    fn offer(&mut self, offset: u64, bytes: &[u8]) {
        if offset == self.length {
            self.hasher.update(bytes);
            self.length += bytes.len() as u64;
        }
    }

    fn read_to(&mut self, end: u64, partial: &Partial, advance: &mut dyn FnMut(u64) -> Result<()>) -> Result<()> {
        each_batch_in(&partial.file, partial.path(), self.length..end, READ_SIZE, |batch| {
            self.offer(self.length, batch);
            advance(batch.len() as u64)
        })
    }
}

/// The etag's hash and the Xet hash go their own ways, so that two threads can work on them.
pub(super) struct PrefixHashes {
    etag: Mutex<Prefix>,
    xet: Option<Mutex<Prefix>>,
    threads: usize,
}

impl PrefixHashes {
    pub fn new(slot: &Slot) -> Self {
        let wanted = slot.wanted();
        let prefix = |wanted| Mutex::new(Prefix { hasher: Hasher::new(wanted, slot.content.size, 1), length: 0 });
        Self {
            etag: prefix(Wanted { xet: false, ..wanted }),
            xet: wanted.xet.then(|| prefix(Wanted { xet: true, ..Wanted::NONE })),
            threads: slot.repo.cache.threads(),
        }
    }

    fn helpers(&self, bytes: u64) -> usize {
        if bytes < BATCH as u64 { 0 } else { (1 + usize::from(self.xet.is_some())).min(self.threads.saturating_sub(1)) }
    }

    /// How many bytes the etag's hash has seen.
    pub fn length(&self) -> u64 {
        locked(&self.etag).length
    }

    /// Hashes bytes on other threads while `write` puts them at `offset`.
    pub fn offer_during<R>(&self, offset: u64, bytes: &[u8], write: impl FnOnce() -> R) -> R {
        let mut xet = || self.xet.iter().for_each(|prefix| locked(prefix).offer(offset, bytes));
        let mut etag = || locked(&self.etag).offer(offset, bytes);
        parallel::join([&mut xet, &mut etag], self.helpers(bytes.len() as u64), write)
    }

    /// Takes a step after `bytes` were written at `offset`. A hash that another thread is working on is left to it.
    pub fn follow(&self, partial: &Partial, offset: u64, bytes: &[u8]) -> Result<()> {
        for mut prefix in std::iter::once(&self.etag).chain(&self.xet).filter_map(|prefix| prefix.try_lock().ok()) {
            prefix.offer(offset, bytes);
            let end = partial.prefix().min(prefix.length + CATCH_UP_STEP.max(4 * bytes.len() as u64));
            prefix.read_to(end, partial, &mut |_| Ok(()))?;
        }
        Ok(())
    }

    /// Hashes all that the partial has without a gap, while `beside` runs too.
    pub fn catch_up(
        &self,
        partial: &Partial,
        cancel: &Cancel,
        advance: &mut dyn FnMut(u64) -> Result<()>,
        beside: &mut (dyn FnMut() + Send),
    ) -> Result<()> {
        let (end, mut xet_result) = (partial.prefix(), Ok(()));
        let mut xet = || {
            xet_result =
                self.xet.iter().try_for_each(|prefix| locked(prefix).read_to(end, partial, &mut |_| cancel.check()));
        };
        let behind = self.xet.iter().map(|prefix| locked(prefix).length).fold(self.length(), u64::min);
        // A sync only waits, so it needs no processor of its own.
        let helpers = if self.helpers(end.saturating_sub(behind)) > 0 { 2 } else { 0 };
        parallel::join([&mut xet, beside], helpers, || locked(&self.etag).read_to(end, partial, advance))?;
        xet_result
    }

    pub fn digests(&self) -> Digests {
        let finish = |prefix: &Mutex<Prefix>| locked(prefix).hasher.clone().finish();
        Digests { xet: self.xet.as_ref().and_then(|prefix| finish(prefix).xet), ..finish(&self.etag) }
    }
}
