//! Where a file's bytes can come from. Every write, forecast and pull goes by this one order:
//!
//! | Source | Gives | Found by |
//! | --- | --- | --- |
//! | The snapshot, the repo's blobs, the shared store, the layers | a file to link | [`Cache::sources`] |
//! | Other revisions, another cache, other apps' folders | a file to copy | `candidates` |
//! | A paused partial, of any client | ranges | `abandoned` |
//! | For a pull, the old version of the model | the tensors that have not changed | `pull::difference` |
//! | The caller, which for a pull is the network | the other ranges | |
//!
//! Names and sizes only suggest a source. The hash decides, unless it has done so when the file was stored.

use std::path::{Path, PathBuf};

use super::content::Content;
use crate::base::location::Switch;
use crate::base::names::hash::{EtagKind, XetHash};
use crate::base::names::repo::Repo;
use crate::disk::shared::{self, StoreState};
use crate::fs;
use crate::read::cache::Cache;

/// Where a cache has some content already.
pub(crate) enum Existing {
    /// As a real file in the snapshot.
    Copy,
    Blob,
    Shared(XetHash),
    Layer(PathBuf),
}

pub(super) fn has_size(path: &Path, content: &Content) -> bool {
    fs::stat(path).is_ok_and(|stat| stat.is_file() && stat.size == content.size)
}

impl Cache {
    /// The files that have the name and the size of this content, in order. Each is sought only when it is asked for.
    pub(super) fn sources<'a>(
        &'a self,
        repo: &'a Repo,
        content: &'a Content,
    ) -> impl Iterator<Item = (Existing, PathBuf)> + 'a {
        let in_layers = self.in_layers(repo, content).map(|path| (Existing::Layer(path.clone()), path));
        self.own_sources(repo, content).chain(in_layers)
    }

    /// The same without the layers.
    pub(super) fn own_sources<'a>(
        &'a self,
        repo: &Repo,
        content: &'a Content,
    ) -> impl Iterator<Item = (Existing, PathBuf)> + 'a {
        let blob = self.layout().repo(repo).blob(&content.etag);
        let in_repo = has_size(&blob, content).then_some((Existing::Blob, blob));
        in_repo.into_iter().chain(std::iter::once_with(|| self.in_shared_store(content)).flatten())
    }

    fn in_shared_store(&self, content: &Content) -> Option<(Existing, PathBuf)> {
        let (layout, Content { etag, size, xet_hash, .. }) = (self.layout(), content);
        if etag.kind() != EtagKind::Sha256
            || self.switch(Switch::DisableSharedBlobs).value
            || shared::state(layout).ok()? != StoreState::Ours
        {
            return None;
        }
        let hash = xet_hash.clone().or_else(|| shared::find_by_etag(layout, etag, content.search_budget()))?;
        let path = layout.shared_file(&hash);
        fs::stat_entry(&path).ok().filter(|stat| stat.is_file() && stat.size == *size)?;
        Some((Existing::Shared(hash), path))
    }

    /// Whether a write would seem to need no bytes.
    pub(super) fn can_link(&self, repo: &Repo, content: &Content) -> bool {
        self.sources(repo, content).any(|(source, _)| matches!(source, Existing::Layer(_)) || !self.is_set_to_copy())
    }
}
