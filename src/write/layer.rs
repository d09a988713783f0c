//! Finding content in the layers, for a write that would otherwise fetch it.

use std::path::{Path, PathBuf};

use super::content::Content;
use super::sources::has_size;
use crate::base::names::hash::EtagKind;
use crate::base::names::repo::Repo;
use crate::disk::store::Store;
use crate::disk::{shared, tree};
use crate::read::cache::Cache;

impl Cache {
    /// The files of the layers that have this content by their names and sizes, in order. None is read.
    pub(super) fn in_layers<'a>(&'a self, repo: &'a Repo, content: &'a Content) -> impl Iterator<Item = PathBuf> + 'a {
        self.layer_stores().iter().filter_map(move |layer| held_by(layer, repo, content))
    }
}

fn held_by(layer: &Store, repo: &Repo, content: &Content) -> Option<PathBuf> {
    let fits = |path: &PathBuf| has_size(path, content);
    let (layout, etag) = (layer.layout(), &content.etag);
    let folder = layer.folder_to_read(repo).ok()?;
    let entries = |path: &Path| path.read_dir().into_iter().flatten().flatten().take(content.search_budget());
    // A layer that has no symlinks has no blobs either. Its trees say what its files are.
    let among_copies = || {
        entries(&folder.snapshots()).filter(|_| !folder.blobs().is_dir() || is_empty(&folder.blobs())).find_map(
            |entry| {
                let commit = entry.file_name().to_str()?.parse().ok()?;
                let mut found = None;
                let _ = tree::visit(&folder.tree(&commit), &mut |name, listed| {
                    if found.is_none() && listed.etag() == etag {
                        found = Some(folder.file(&commit, &name)).filter(fits);
                    }
                });
                found
            },
        )
    };
    // Only a hash names the same bytes in every repo.
    let elsewhere = || {
        let hash = content.xet_hash.clone().or_else(|| shared::find_by_etag(layout, etag, content.search_budget()));
        let in_other_repo = |entry: std::fs::DirEntry| {
            Some(layout.repo(&Repo::from_folder_name(entry.file_name().to_str()?).ok()?).blob(etag)).filter(fits)
        };
        hash.map(|hash| layout.shared_file(&hash))
            .filter(fits)
            .or_else(|| entries(layer.root()).find_map(in_other_repo))
    };
    let in_repo = Some(folder.blob(etag)).filter(fits).or_else(among_copies);
    in_repo.or_else(|| (etag.kind() != EtagKind::Opaque).then(elsewhere)?)
}

fn is_empty(folder: &Path) -> bool {
    folder.read_dir().is_ok_and(|mut entries| entries.next().is_none())
}
