//! Turning a real file in a snapshot into a blob and its link. The file reads whole at every instant.

use std::path::Path;

use crate::base::error::Context;
use crate::base::names::hash::Etag;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::Reason;
use crate::disk::layout::{self, RepoFolder};
use crate::fs::{self, Stat, Temporary};
use crate::read::cache::Cache;

/// Gives the hashed `copy` a second name as the blob, in place of any that is there. Gives the bytes freed.
pub(super) fn make_blob(cache: &Cache, folder: &RepoFolder, copy: &Path, etag: &Etag) -> Outcome {
    let blob = folder.blob(etag);
    folder.area().create_folders(&folder.blobs())?;
    cache.reach(&blob)?;
    let replaced = fs::find_entry(&blob)?;
    fs::sync_file(copy).at("sync", copy)?;
    folder.area().rename(Temporary::hard_link(folder.new_temporary(), copy)?.path(), &blob)?;
    // The copy's name is about to go, and a power cut must not take both.
    fs::sync_folder(&folder.blobs()).at("sync", &folder.blobs())?;
    Ok(replaced.as_ref().map_or(0, Stat::freed_by_removal))
}

/// Puts the layout's link to a good blob at `path`, which lies in `snapshots/`. Gives the bytes freed.
pub(super) fn link_to_blob(folder: &RepoFolder, path: &Path, etag: &Etag) -> Outcome {
    let depth = path.strip_prefix(folder.snapshots()).map_or(0, |inside| inside.components().count().saturating_sub(2));
    let replaced = fs::find_entry(path)?;
    // The blob may be all that is left of these bytes.
    if replaced.is_some_and(|stat| stat.is_file()) {
        let blob = folder.blob(etag);
        require_as_readable(&blob, path)?;
        blob.canonicalize().and_then(|real| fs::sync_file(&real)).at("sync", &blob)?;
    }
    folder.area().set_link(&layout::link_to_blob(depth, etag), path, folder.new_temporary())?;
    if let Some(before) = replaced.filter(Stat::is_file) {
        fs::keep_access_time(path, &before);
    }
    Ok(replaced.as_ref().map_or(0, Stat::freed_by_removal))
}

/// Fails when somebody who can read `old` could not read `new`, which is to take its place.
pub(super) fn require_as_readable(new: &Path, old: &Path) -> Outcome<()> {
    if fs::is_as_readable(new, old).at("read", new)? {
        return Ok(());
    }
    Err(Spared::because(Reason::InUse, format_args!("some who can read it cannot read {}", new.display())))
}
