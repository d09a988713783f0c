//! Giving a repo the content of a blob that is a link, into the shared store or a layer.

use std::path::Path;

use crate::base::error::{Context, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::Etag;
use crate::disk::layout::{self, Layout, RepoFolder};
use crate::fs;

/// Puts the content of `file` in place of a blob's link. A hard link does that without a second copy.
pub(crate) fn from_file(folder: &RepoFolder, file: &Path, etag: &Etag) -> Result<()> {
    let own = folder.area().duplicate(file, folder.new_temporary())?;
    fs::sync_file(own.path()).at("sync", file)?;
    replace_link(folder, &own, etag)
}

fn replace_link(folder: &RepoFolder, own: &fs::Temporary, etag: &Etag) -> Result<()> {
    folder.area().rename(own.path(), &folder.blob(etag))?;
    // The shared file may go next, and a power cut must not bring back the link to it.
    fs::sync_folder(&folder.blobs()).at("sync", &folder.blobs())
}

/// Brings a blob back from the shared store or a layer, if it is there.
pub(super) fn blob(layout: &Layout, folder: &RepoFolder, etag: &Etag) -> Result<()> {
    let blob = folder.blob(etag);
    if fs::find_entry(&blob)?.is_none_or(|stat| stat.kind != fs::Kind::Link) {
        return Ok(());
    }
    let target = blob.read_link().at("read", &blob)?;
    match layout::shared_of_path(&target).map(|hash| layout.shared_file(&hash)).filter(|file| file.is_file()) {
        Some(file) => from_file(folder, &file, etag),
        // A hard link would change the layer's file.
        None if blob.is_file() => replace_link(folder, &folder.area().copy(&blob, folder.new_temporary())?, etag),
        None => Ok(()),
    }
}

/// Brings back every file of a snapshot that lies at or below `top`.
pub(crate) fn below(layout: &Layout, folder: &RepoFolder, top: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(top).max_depth(MAX_PATH_DEPTH) {
        if entry.as_ref().is_err_and(|error| error.io_error().is_some_and(fs::is_missing)) {
            continue;
        }
        let link = Some(entry.at("list", top)?).filter(walkdir::DirEntry::path_is_symlink);
        let target = link.map(|link| fs::if_present(link.path().read_link()).at("read", link.path())).transpose()?;
        if let Some(etag) = target.flatten().and_then(|target| layout::etag_of_path(&target)) {
            blob(layout, folder, &etag)?;
        }
    }
    Ok(())
}
