//! The list of stores: the writable one, and then the layers. A layer that fails is skipped.

use std::path::Path;

use super::cache::Cache;
use crate::base::control::{Control, NoticeKind};
use crate::base::error::Result;
use crate::base::names::repo::Repo;
use crate::disk::store::Store;
use crate::fs;

impl Cache {
    /// The layer in which a path lies that a lookup or a listing gave. `None` for one in the writable cache.
    pub fn layer_of(&self, path: &Path) -> Option<&Path> {
        // One root may lie inside another, so the nearest counts.
        let is_nearer = |layer: &Path| !path.starts_with(self.root()) || layer.starts_with(self.root());
        let roots = self.layer_stores().iter().map(Store::root);
        roots.filter(|layer| path.starts_with(layer) && is_nearer(layer)).max_by_key(|layer| layer.as_os_str().len())
    }

    /// Gives a [`NoticeKind::SkippedFolder`] for each layer that is missing or cannot be read.
    ///
    /// Lookups skip such a layer silently. Downloads, and listings that include the layers, call this themselves.
    pub fn check_layers(&self, control: &Control) {
        for root in self.layer_stores().iter().map(Store::root) {
            if let Err(cause) = fs::Dir::open(root) {
                let message = format_args!("the layer {} is skipped: {cause}", root.display());
                control.notify(NoticeKind::SkippedFolder, None, message);
            }
        }
    }

    pub(crate) fn layer_stores(&self) -> &[Store] {
        &self.stores()[1..]
    }

    pub(crate) fn is_own(&self, store: &Store) -> bool {
        std::ptr::eq(store, self.own())
    }

    /// The store in which a path lies that a lookup gave.
    pub(crate) fn store_of(&self, path: &Path) -> &Store {
        let root = self.layer_of(path);
        self.layer_stores().iter().find(|layer| Some(layer.root()) == root).unwrap_or(self.own())
    }

    /// What `look` finds in the first store that has it.
    pub(crate) fn first_found<T>(&self, look: impl Fn(&Store) -> Result<Option<T>>) -> Result<Option<T>> {
        let answer = |store| look(store).transpose().filter(|found| found.is_ok() || self.is_own(store));
        self.stores().iter().find_map(answer).transpose()
    }

    /// What `look` finds in each layer that can be read, one at a time.
    pub(crate) fn in_each_layer<T>(&self, look: impl Fn(&Store) -> Result<T>) -> impl Iterator<Item = T> {
        self.layer_stores().iter().filter_map(move |layer| look(layer).ok())
    }

    /// Whether a layer has the repo, or is away and so cannot tell.
    pub(crate) fn may_be_in_layer(&self, repo: &Repo) -> bool {
        let has_repo = |layer: &Store| layer.folder_to_read(repo).is_ok_and(|folder| folder.path().is_dir());
        self.layer_stores().iter().any(|layer| has_repo(layer) || !layer.root().is_dir())
    }

    /// Whether the bytes behind a path lie in a layer.
    pub(crate) fn leads_into_layer(&self, path: &Path) -> bool {
        let real_root = |store: &Store| fs::future_real_path(store.root());
        self.layer_stores().iter().map(real_root).any(|layer| {
            let (real, own) = (fs::future_real_path(path), real_root(self.own()));
            real.starts_with(&layer) && (!real.starts_with(&own) || layer.starts_with(&own))
        })
    }
}
