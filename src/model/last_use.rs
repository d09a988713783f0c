//! When something was last used: the latest of its mark, its download and its access time.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::inventory::{CachedModel, Version};
use super::select::fit::ModelKey;
use super::select::part::ModelFormat;
use crate::disk::layout;
use crate::disk::manifest::Manifest;
use crate::disk::repo_records::RepoRecords;
use crate::fs;
use crate::read::scan::revision::FileInfo;

/// What a model's mark is named after. A tag would not do: it can pass to another file.
pub fn mark_key<'a>(key: &'a ModelKey, first_file: &'a str) -> &'a str {
    if key.format == ModelFormat::Gguf { first_file } else { &key.identity }
}

/// When files of one revision were last read or downloaded.
pub fn of_files<'a>(records: &RepoRecords, files: impl Iterator<Item = FileInfo<'a>>) -> SystemTime {
    let mut files = files.peekable();
    // Whoever may not set a file's access time leaves a mark when they download it.
    let marked = files.peek().and_then(|file| records.revision_mark(file.revision.commit()));
    let times = files.map(|file| file.stat().accessed.max(file.stat().modified));
    times.max().map(fs::system_time).max(marked).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// A projector or a tokenizer is read for other models too, so only the weights count. The mark is for the version that
/// the model's name leads to.
pub fn of_version(records: &RepoRecords, model: &CachedModel, version: &Version) -> SystemTime {
    let marked = || {
        let selection = version.selection();
        match selection.is_gguf() {
            true => records.model_mark(selection.first_file()),
            // Version 1 of the marks had one for all that is not GGUF.
            false => records.model_mark(&selection.identity()).or_else(|| records.model_mark("")),
        }
    };
    let marked = std::ptr::eq(model.best(), version).then(marked).flatten();
    let read = of_files(records, version.weights());
    // A file that another repo brought may be much older than the download that linked it here.
    let linked = version.weights().next().filter(|_| marked.is_none()).and_then(|file| linked_later(file, read));
    marked.max(linked).map_or(read, |noted| noted.max(read))
}

pub fn of_model(records: &RepoRecords, model: &CachedModel) -> SystemTime {
    model.versions.iter().map(|version| of_version(records, model, version)).max().unwrap_or(SystemTime::UNIX_EPOCH)
}

/// A download makes both links. A dedupe makes only the blob's, and a ref that moves only the snapshot's.
fn linked_later(file: FileInfo, read: SystemTime) -> Option<SystemTime> {
    let made_later = |link: &Path| {
        let made = fs::system_time(fs::stat_entry(link).ok()?.modified);
        (made.duration_since(read).ok()? > Duration::from_secs(60)).then_some(made)
    };
    let blob = file.xet_hash().map(|_| file.blob_path())?;
    let linked = made_later(&blob)?.min(made_later(&file.path())?);
    let manifest = Manifest::read(&layout::manifest_beside(&blob.canonicalize().ok()?)).ok()??;
    (manifest.users.len() > 1).then_some(linked)
}
