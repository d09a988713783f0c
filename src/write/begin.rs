//! Beginning a write: linking what the cache has, and saying how much is still needed.

use super::abandoned::Abandoned;
use super::candidates::Candidates;
use super::content::{Content, Destination};
use super::slot::Slot;
use super::writer::Writer;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::read::cache::Cache;
use crate::read::lookup::CachedFile;

/// How a write begins.
#[derive(Debug)]
pub enum Begin {
    /// The repo or the shared store had the content. It is linked, and no bytes are needed.
    Cached(CachedFile),
    /// The bytes are needed, from [`Writer::offset`] on, or as [`Writer::missing_ranges`] lists them.
    Writer(Box<Writer>),
}

impl Cache {
    /// Starts to store a file whose bytes the caller will fetch.
    ///
    /// It waits for any other client that is writing the same blob, and fails with [`Busy`](crate::ErrorKind::Busy)
    /// once that one has got nowhere for the control's lock timeout. The writer keeps the control's cancel token.
    pub fn begin_write(&self, destination: &Destination, content: &Content, control: &Control) -> Result<Begin> {
        self.begin_from(&Candidates::default(), destination, content, control)
    }

    /// Tries every source on this machine in order: see [`sources`](super::sources).
    pub(crate) fn begin_from(
        &self,
        candidates: &Candidates,
        destination: &Destination,
        content: &Content,
        control: &Control,
    ) -> Result<Begin> {
        let slot = Slot::lock(self, destination, content, control)?;
        if let Some(file) = candidates.store(&slot, control)? {
            return Ok(Begin::Cached(file));
        }
        let earlier = Abandoned::find(&slot);
        Ok(Begin::Writer(Box::new(Writer::start(slot, earlier, control)?.introduced())))
    }

    /// Like [`begin_write`](Self::begin_write), but always takes the whole file, to replace what the cache has.
    ///
    /// Readers see the old bytes until the new ones are checked and committed.
    pub fn begin_overwrite(&self, destination: &Destination, content: &Content, control: &Control) -> Result<Writer> {
        Writer::start(Slot::lock(self, destination, content, control)?, None, control).map(Writer::introduced)
    }

    /// How many bytes of `content` would have to be fetched for `repo`: 0 when the repo or the shared store has it,
    /// and the rest when a partial download does. It takes no lock and hashes nothing, so it is a forecast.
    pub fn bytes_needed(&self, repo: &Repo, content: &Content) -> Result<u64> {
        if self.can_link(repo, content) {
            return Ok(0);
        }
        let earlier = Abandoned::furthest(self.layout(), repo, content);
        let held = |earlier: Abandoned| {
            Some(earlier.held(content.size, &mut |_| Ok(())).ok()?.bytes() + earlier.copied.bytes())
        };
        Ok(content.size - earlier.and_then(held).unwrap_or(0))
    }
}
