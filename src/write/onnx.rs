//! Keeping an ONNX model and its external data in their repo.
//!
//! ONNX Runtime resolves links, and refuses data that does not lie in the same real folder as the model. Two blobs of
//! one repo do; a file in the shared store does not. The data can have any name, but always lies in the model's folder
//! or below it, so all such files stay out of the shared store.

use std::collections::HashSet;
use std::path::Path;

use crate::base::error::{Context, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::Etag;
use crate::disk::layout::{self, Layout, RepoFolder};
use crate::fs;

pub(crate) fn is_model(name: &Path) -> bool {
    name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("onnx"))
}

/// The folders of a revision that hold an ONNX model.
pub(crate) struct OnnxFolders<'a>(HashSet<&'a Path>);

impl<'a> OnnxFolders<'a> {
    pub fn among(names: impl Iterator<Item = &'a Path>) -> Self {
        Self(names.filter(|name| is_model(name)).filter_map(Path::parent).collect())
    }

    /// Whether the file is a model, or may be the data of one.
    pub fn cover(&self, name: &Path) -> bool {
        !self.0.is_empty() && name.ancestors().skip(1).any(|folder| self.0.contains(folder))
    }
}

/// Whether the file `name` of `snapshot` must stay in its repo, going by what the snapshot holds now.
///
/// It reads at most `budget` folder entries, which keeps many writes to one folder linear. When unsure, it stays.
pub(super) fn must_stay(snapshot: &Path, name: &Path, budget: usize) -> bool {
    let mut left = budget;
    for folder in name.ancestors().skip(1) {
        let entries = match snapshot.join(folder).read_dir() {
            Err(error) if fs::is_missing(&error) => continue,
            Err(_) => return true,
            Ok(entries) => entries,
        };
        for entry in entries {
            if left == 0 || !entry.is_ok_and(|entry| !is_model(entry.file_name().as_ref())) {
                return true;
            }
            left -= 1;
        }
    }
    // The usual names of external data, such as `model.onnx_data`, for when it comes first.
    name.file_name().is_some_and(|name| name.to_string_lossy().to_ascii_lowercase().contains(".onnx"))
}

/// Puts the content of a shared file in place of a repo's link to it. A hard link does that without a second copy.
pub(crate) fn unshare(folder: &RepoFolder, shared_file: &Path, etag: &Etag) -> Result<()> {
    let own = folder.area().duplicate(shared_file, folder.new_temporary())?;
    fs::sync_file(own.path()).at("sync", shared_file)?;
    replace_link(folder, &own, etag)
}

fn replace_link(folder: &RepoFolder, own: &fs::Temporary, etag: &Etag) -> Result<()> {
    folder.area().rename(own.path(), &folder.blob(etag))?;
    // The shared file may go next, and a power cut must not bring back the link to it.
    fs::sync_folder(&folder.blobs()).at("sync", &folder.blobs())
}

/// Brings a blob back from the shared store or a layer, if it is there.
pub(super) fn unshare_blob(layout: &Layout, folder: &RepoFolder, etag: &Etag) -> Result<()> {
    let blob = folder.blob(etag);
    if fs::find_entry(&blob)?.is_none_or(|stat| stat.kind != fs::Kind::Link) {
        return Ok(());
    }
    let target = blob.read_link().at("read", &blob)?;
    match layout::shared_of_path(&target).map(|hash| layout.shared_file(&hash)).filter(|file| file.is_file()) {
        Some(file) => unshare(folder, &file, etag),
        // A hard link would change the layer's file.
        None if blob.is_file() => replace_link(folder, &folder.area().copy(&blob, folder.new_temporary())?, etag),
        None => Ok(()),
    }
}

/// Brings back every file of a snapshot that lies at or below `top`.
pub(crate) fn unshare_below(layout: &Layout, folder: &RepoFolder, top: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(top).max_depth(MAX_PATH_DEPTH) {
        if entry.as_ref().is_err_and(|error| error.io_error().is_some_and(fs::is_missing)) {
            continue;
        }
        let link = Some(entry.at("list", top)?).filter(walkdir::DirEntry::path_is_symlink);
        let target = link.map(|link| fs::if_present(link.path().read_link()).at("read", link.path())).transpose()?;
        if let Some(etag) = target.flatten().and_then(|target| layout::etag_of_path(&target)) {
            unshare_blob(layout, folder, &etag)?;
        }
    }
    Ok(())
}
