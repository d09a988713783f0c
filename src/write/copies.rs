//! Ranges that a writer takes from an old version of its file. They are guesses until the whole file has its hash.

use std::ops::Range;

use super::prefix_hashes::PrefixHashes;
use super::writer::Writer;
use crate::base::control::{Control, Phase};
use crate::base::error::{Context, Result};
use crate::base::ranges::RangeSet;
use crate::fs;

impl Writer {
    /// The ranges that were copied, and not fetched since.
    pub(crate) fn copied(&self) -> RangeSet {
        self.partial.copied().clone()
    }

    /// Counts what an earlier attempt has copied as held. Only whoever can [doubt](Self::doubt) it again may do that.
    pub(crate) fn adopt_copies(&mut self) {
        self.partial.adopt_copies();
    }

    /// Reads bytes that are held.
    pub(crate) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        fs::read_exact_at(&self.partial.file, bytes, offset).at("read", self.partial.path())
    }

    /// Like [`put`](Self::put), for bytes of the old version.
    pub(crate) fn put_copy(&mut self, offset: u64, bytes: &[u8]) -> Result<u64> {
        self.partial.leave_order()?;
        self.fill_gaps(offset, bytes, &|start, piece| {
            self.partial.copied().insert(start..start + piece.len() as u64);
            self.hashes.offer_during(start, piece, || self.partial.store(start, piece))?;
            self.hashes.follow(&self.partial, start, piece)?;
            self.partial.save_if_due()
        })
    }

    /// Whether a writer that holds every range has the declared hash. Unlike a commit, it discards nothing.
    pub(crate) fn is_right(&mut self, control: &Control) -> Result<bool> {
        if self.partial.take_revision() {
            self.hashes = PrefixHashes::new(&self.slot);
        }
        let left = self.size() - self.hashes.length();
        let mut advance = control.counter_in(Phase::Verifying, Some(&self.slot.destination.path), left);
        self.hashes.catch_up(&self.partial, &control.cancel, &mut advance, &mut || ())?;
        Ok(self.slot.check(&self.hashes.digests()).is_ok())
    }

    /// Makes copied ranges missing again, after [`is_right`](Self::is_right) has said no.
    ///
    /// The wrong hash stands until other bytes are written there, so fetching the same bytes costs no hashing.
    pub(crate) fn doubt(&mut self, ranges: impl Iterator<Item = Range<u64>>) {
        self.partial.release(ranges);
    }
}
