//! An estimate of the space that could be freed, from a scan alone.

use std::collections::{HashMap, HashSet};

use crate::base::names::hash::EtagKind;
use crate::change::defaults::DEFAULT_MIN_SHARED_SIZE;
use crate::read::scan::findings::LeftoverKind;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;

const LARGEST_FILE_IN_GIT: u64 = 10 << 20;

/// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reclaimable {
    /// What only detached revisions use. A prune with [`detached`](crate::PruneOptions::detached) frees it.
    pub detached_bytes: u64,
    /// Partial downloads, in progress or not. A prune frees the abandoned ones.
    pub partial_bytes: u64,
    /// Unlinked blobs and unused shared files. A prune frees them.
    pub unlinked_bytes: u64,
    /// Further copies of large blobs that have one name in several repos. A dedupe frees them.
    pub duplicate_bytes: u64,
}

/// What uses some content, from the weakest claim to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keeper {
    Nothing,
    Detached,
    Attached,
}

impl Reclaimable {
    fn add(&mut self, keeper: Keeper, bytes: u64) {
        match keeper {
            Keeper::Nothing => self.unlinked_bytes += bytes,
            Keeper::Detached => self.detached_bytes += bytes,
            Keeper::Attached => {}
        }
    }
}

impl Scan {
    /// Estimates what a prune and a dedupe would free, without touching the disk.
    pub fn reclaimable(&self) -> Reclaimable {
        let mut total = Reclaimable::default();
        let (mut shared, mut names, mut files) = (HashMap::new(), HashSet::new(), HashSet::new());
        let mut keep_shared = |hash, size: u64, keeper: Keeper| {
            let (largest, strongest) = shared.entry(hash).or_insert((size, keeper));
            (*largest, *strongest) = (size.max(*largest), keeper.max(*strongest));
        };
        for info in self.own_repos().iter().filter(|info| !info.is_link) {
            // There the etag of a small file has 64 digits too, and a dedupe leaves such a file alone.
            let has_sha256_git = info.revisions().iter().any(|revision| revision.commit().len() == 64);
            let smallest = if has_sha256_git { LARGEST_FILE_IN_GIT } else { DEFAULT_MIN_SHARED_SIZE };
            let weakest = if info.has_unreadable_part || info.has_linked_blobs || info.has_unknown_layout() {
                Keeper::Attached
            } else {
                Keeper::Nothing
            };
            let mut keepers = vec![weakest; info.blobs.list.len()];
            let keeper_of =
                |revision: &RevisionInfo| if revision.is_detached() { Keeper::Detached } else { Keeper::Attached };
            for file in info.revisions().iter().flat_map(RevisionInfo::entries) {
                let keeper = keeper_of(file.revision).max(weakest);
                match (file.blob_index(), file.xet_hash()) {
                    (Some(index), _) => keepers[index] = keeper.max(keepers[index]),
                    (None, Some(hash)) => keep_shared(hash, file.size(), keeper),
                    (None, None) if file.is_copy() => total.add(keeper, file.size()),
                    (None, None) => {}
                }
            }
            for (blob, keeper) in info.blobs.list.iter().zip(keepers) {
                match blob.shared() {
                    Some(hash) => keep_shared(hash, blob.size(), keeper),
                    None if blob.link.is_none() => total.add(keeper, blob.size()),
                    None => continue,
                }
                if keeper == Keeper::Attached
                    && blob.size() >= smallest
                    && blob.etag().is_some_and(|etag| etag.kind() == EtagKind::Sha256)
                    && files.insert(blob.stat.inode)
                    && !names.insert((&blob.name, blob.size()))
                {
                    total.duplicate_bytes += blob.size();
                }
            }
        }
        for hash in self.unknown_links.iter().filter_map(|link| link.route.shared.as_ref()) {
            keep_shared(hash, 0, Keeper::Attached);
        }
        shared.into_values().for_each(|(size, keeper)| total.add(keeper, size));
        for leftover in self.leftovers() {
            match leftover.kind {
                LeftoverKind::Partial => total.partial_bytes += leftover.size,
                LeftoverKind::UnusedSharedFile if self.counted_names(&leftover.stat) > 1 => {}
                LeftoverKind::UnusedSharedFile => total.unlinked_bytes += leftover.size,
                LeftoverKind::UnlinkedBlob => {}
            }
        }
        total
    }
}
