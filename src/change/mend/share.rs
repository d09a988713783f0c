//! Carrying out a dedupe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::adopt;
use crate::base::control::Control;
use crate::base::error::{Context, Result};
use crate::base::names::hash::{Etag, XetHash};
use crate::change::plan::checks::unchanged;
use crate::change::plan::execution::{Execution, Outcome};
use crate::change::plan::item::{Item, ItemKind};
use crate::change::plan::proposal::Work;
use crate::disk::manifest::User;
use crate::disk::shared;
use crate::disk::shared_file::{LastManifest, SharedEntry};
use crate::fs::{self, Stat, Temporary};
use crate::read::cache::Cache;
use crate::read::scan::result::Scan;

/// One blob or copy that becomes a link to the shared store.
#[derive(Debug)]
pub(super) struct Share {
    pub item: usize,
    pub user: User,
    pub hash: XetHash,
    pub sha256: Etag,
    /// The file as it was when it was hashed.
    pub content: Stat,
}

/// A blob that an ONNX model needs in its repo. It becomes a hard link to a twin, which loads.
#[derive(Debug)]
pub(super) struct HardLink {
    pub item: usize,
    pub user: User,
    pub content: Stat,
    /// The twin, as it was when it was hashed. Sharing it meanwhile leaves that as it is.
    pub twin: (PathBuf, Stat),
}

#[derive(Debug, Default)]
pub(crate) struct Shares {
    pub(super) steps: Vec<Share>,
    pub(super) hard_links: Vec<HardLink>,
    /// The shared files that were hashed and found good, as they were then.
    pub(super) good: HashMap<XetHash, Stat>,
}

impl Work for Shares {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()> {
        let cache = &planned.cache;
        let (mut good, control) = (self.good.clone(), execution.control);
        for group in self.steps.chunk_by(|a, b| a.hash == b.hash) {
            let mut manifest = LastManifest::default();
            for share in group {
                execution.attempt(share.item, |item| share.apply(cache, item, &mut good, &mut manifest, control));
            }
        }
        for link in &self.hard_links {
            execution.attempt(link.item, |item| link.apply(cache, &item.path));
        }
        Ok(())
    }
}

impl HardLink {
    fn apply(&self, cache: &Cache, blob: &Path) -> Outcome {
        let Self { user, twin: (twin, seen), .. } = self;
        let _locks = (cache.claim_repo(&user.repo)?, cache.claim_blob(Some(&user.repo), Some(&user.etag))?);
        cache.reach(blob)?;
        let (folder, own) = (cache.layout().repo(&user.repo), unchanged(fs::find_entry(blob)?, &self.content)?);
        let second_name = Temporary::hard_link(folder.new_temporary(), &twin.canonicalize().at("read", twin)?)?;
        unchanged(fs::find_entry(second_name.path())?, seen)?;
        adopt::require_as_readable(second_name.path(), blob)?;
        fs::sync_file(second_name.path()).at("sync", twin)?;
        folder.area().rename(second_name.path(), blob)?;
        fs::keep_access_time(blob, &own);
        Ok(own.freed_by_removal())
    }
}

impl Share {
    fn apply(
        &self,
        cache: &Cache,
        item: &Item,
        good: &mut HashMap<XetHash, Stat>,
        manifest: &mut LastManifest,
        control: &Control,
    ) -> Outcome {
        let Self { user, hash, .. } = self;
        let (layout, is_copy) = (cache.layout(), item.kind == ItemKind::File);
        let (folder, blob) = (layout.repo(&user.repo), user.link(layout));
        let _locks = (cache.claim_repo(&user.repo)?, cache.claim_blob(Some(&user.repo), Some(&user.etag))?);
        cache.reach(&item.path)?;
        let own = unchanged(fs::find_entry(&item.path)?, &self.content)?;
        shared::prepare(layout, hash, control)?;
        let entry = SharedEntry::lock(layout, hash, control)?;
        let (stored, mut freed) = (entry.stat()?, 0);
        if is_copy {
            freed += adopt::make_blob(cache, &folder, &item.path, &user.etag)?;
            adopt::link_to_blob(&folder, &item.path, &user.etag)?;
        }
        if good.get(hash).is_some_and(|seen| unchanged(stored, seen).is_ok()) {
            // Another client wrote it, and it is about to be the only copy.
            fs::sync_file(&layout.shared_file(hash)).at("sync", &layout.shared_file(hash))?;
            adopt::require_as_readable(&layout.shared_file(hash), &blob)?;
            entry.link(user, manifest)?;
            fs::keep_access_time(&blob, &own);
            return Ok(freed + own.freed_by_removal());
        }
        fs::sync_file(&blob).at("sync", &blob)?;
        entry.publish(&blob, user, &self.sha256)?;
        good.insert(hash.clone(), own);
        Ok(freed + stored.as_ref().map_or(0, Stat::freed_by_removal))
    }
}
