//! ONNX models and their data that another client has put in the shared store, where they do not load.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::state::Repairs;
use crate::base::names::hash::XetHash;
use crate::change::mend::fix::Fix;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::disk::onnx::OnnxFolders;
use crate::read::scan::users::Users;

impl Repairs<'_> {
    /// Comes last, and leaves alone what an earlier step removes.
    pub(super) fn unshare_onnx(&mut self, users: &Users) {
        let is_removal = |item: &&Item| item.action == Action::Remove;
        let mut decided: HashSet<PathBuf> =
            self.items.iter().filter(is_removal).map(|item| item.path.clone()).collect();
        let mut unshared: BTreeMap<&XetHash, HashSet<PathBuf>> = BTreeMap::new();
        for (info, revision) in
            self.chosen().into_iter().flat_map(|info| info.revisions().iter().map(move |found| (info, found)))
        {
            let onnx = OnnxFolders::among(revision.files().map(|file| file.name()));
            for file in revision.files().filter(|file| onnx.cover(file.name())) {
                let (Some(hash), blob) = (file.xet_hash(), file.blob()) else { continue };
                let (kind, path) =
                    blob.map_or((ItemKind::File, file.path()), |blob| (ItemKind::Blob, info.blobs.path(blob)));
                // Without a blob, the Xet hash is the one name that is known, and other clients use it too.
                let Some(etag) = blob.map_or_else(|| hash.as_str().parse().ok(), |blob| blob.etag()) else { continue };
                if decided.contains(&file.path()) || !decided.insert(path.clone()) {
                    continue;
                }
                let item = Item::new(kind, Action::Rewrite, Reason::Damaged, &path).within(Some(info.repo()), None);
                let detail = format!("ONNX Runtime cannot load {} from the shared store", file.name().display());
                self.add(item.with_detail(detail), Fix::Unshare(hash.clone(), etag));
                unshared.entry(hash).or_default().insert(path);
            }
        }
        for (hash, links) in unshared {
            let (path, others) = (self.scan.cache.layout().shared_file(hash), users.of_shared(hash));
            let is_unused = others.iter().all(|link| links.contains(link)) && self.scan.unreadable_store().is_none();
            let is_sure = !self.scan.repos().iter().any(|info| info.has_unreadable_part) && !decided.contains(&path);
            if let Some(file) = self.scan.shared_file(hash).filter(|_| is_unused && is_sure) {
                let item = Item::new(ItemKind::SharedFile, Action::Remove, Reason::Unused, path);
                self.add(item, Fix::ReleaseShared(hash.clone(), file.stat, others.to_vec()));
            }
        }
    }
}
