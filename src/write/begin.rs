//! Beginning a write: linking what the cache has, and saying how much is still needed.

use std::path::Path;

use super::abandoned::Abandoned;
use super::content::{Content, Destination};
use super::slot::Slot;
use super::writer::Writer;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::location::Switch;
use crate::base::names::hash::EtagKind;
use crate::base::names::repo::Repo;
use crate::disk::cache::Cache;
use crate::disk::shared::{self, StoreState};
use crate::fs;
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
        let slot = Slot::lock(self, destination, content, control)?;
        if let Some(existing) = slot.find_existing(control)?
            && let Some(file) = slot.reuse(&existing, control)?
        {
            return Ok(Begin::Cached(file));
        }
        let earlier = Abandoned::find(&slot);
        Ok(Begin::Writer(Box::new(Writer::start(slot, earlier, control)?.introduced())))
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
        Writer::start(Slot::lock(self, destination, content, control)?, None, control).map(Writer::introduced)
    }

    /// How many bytes of `content` would have to be fetched for `repo`: 0 when the repo or the shared store has it,
    /// and the rest when a partial download does. It takes no lock and hashes nothing, so it is a forecast.
    pub fn bytes_needed(&self, repo: &Repo, content: &Content) -> Result<u64> {
        if self.can_link(repo, content)? {
            return Ok(0);
        }
        let earlier = Abandoned::furthest(self.layout(), repo, content);
        let held = earlier.and_then(|earlier| earlier.held(content.size, &mut |_| Ok(())).ok());
        Ok(content.size - held.map_or(0, |held| held.bytes()))
    }

    /// Whether the repo, the shared store or a layer seems to have the content.
    pub(super) fn can_link(&self, repo: &Repo, content: &Content) -> Result<bool> {
        if self.in_layers(repo, content).next().is_some() {
            return Ok(true);
        } else if self.is_set_to_copy() {
            return Ok(false);
        }
        let (layout, Content { etag, size, xet_hash, .. }) = (self.layout(), content);
        let fits =
            |path: &Path| Ok::<_, Error>(fs::find(path)?.is_some_and(|stat| stat.is_file() && stat.size == *size));
        let may_share = etag.kind() == EtagKind::Sha256
            && !self.switch(Switch::DisableSharedBlobs).value
            && shared::state(layout)? == StoreState::Ours;
        let shared = || xet_hash.clone().or_else(|| shared::find_by_etag(layout, etag, content.search_budget()));
        Ok(fits(&layout.repo(repo).blob(etag))?
            || (may_share && shared().map_or(Ok(false), |hash| fits(&layout.shared_file(&hash)))?))
    }
}
