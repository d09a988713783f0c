//! Finding a file.

use std::ffi::CString;
use std::sync::OnceLock;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for};
use super::error::hfc_status;
use super::guard::free;
use super::input::{repo, repo_path, revision_or_main};
use super::output::{c_path, c_text, lend};
use super::repo_type::hfc_repo_type;
use super::row::copy_row;
use super::types::{FilePath, Index, Nullable, OneRow, Out, Owned, RepoId, RevisionOrMain, Shortcut, Text, kind};
use crate::read::lookup::{CachedFile, Lookup};

/// What the cache knows about a file.
pub type hfc_lookup_state = u32;
/// The file is not cached, and may or may not exist on the Hub.
pub const HFC_LOOKUP_MISS: hfc_lookup_state = 0;
/// The file is cached.
pub const HFC_LOOKUP_CACHED: hfc_lookup_state = 1;
/// The cache has recorded that the Hub has no such file at this commit.
pub const HFC_LOOKUP_ABSENT: hfc_lookup_state = 2;

/// The result of looking for a file, storing it or downloading it.
///
/// The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read late: from
/// the disk, at the first call of any getter but those for the state and the path. Get them before anything can
/// remove or replace the file.
pub struct hfc_lookup {
    lookup: Lookup,
    path: Option<CString>,
    /// Most callers want only the path.
    details: OnceLock<Box<Details>>,
}

impl kind::Value for hfc_lookup {}

struct Details {
    commit: Option<CString>,
    blob_path: Option<CString>,
    etag: Option<CString>,
    cached_commits: Vec<CString>,
}

fn file_of(lookup: &Lookup) -> Option<&CachedFile> {
    if let Lookup::Cached(file) = lookup { Some(file) } else { None }
}

impl From<Lookup> for hfc_lookup {
    fn from(lookup: Lookup) -> Self {
        Self { path: file_of(&lookup).map(|file| c_path(file.path())), lookup, details: OnceLock::new() }
    }
}

impl From<CachedFile> for hfc_lookup {
    fn from(file: CachedFile) -> Self {
        Lookup::Cached(file).into()
    }
}

fn details(handle: Option<&hfc_lookup>) -> Option<&Details> {
    let hfc_lookup { lookup, details, .. } = handle?;
    Some(details.get_or_init(|| {
        let cached_commits = if let Lookup::Miss(miss) = lookup { miss.cached_commits.as_slice() } else { &[] };
        Box::new(Details {
            commit: lookup.commit().map(|commit| c_text(commit.as_str())),
            blob_path: file_of(lookup).map(|file| c_path(file.blob_path())),
            etag: file_of(lookup).and_then(CachedFile::etag).map(|etag| c_text(etag.as_str())),
            cached_commits: cached_commits.iter().map(|commit| c_text(commit.as_str())).collect(),
        })
    }))
}

/// Looks for a file in the cache, without using the network or writing.
///
/// `revision` is a ref or a full commit, or NULL for "main". `filename` is the file's path in the repo, such as
/// "onnx/model.onnx". A miss is not an error: the lookup has a state. If the repo is cached only under one other letter
/// case, that one is used.
///
/// `HFC_INVALID_ARGUMENT`: a name is not valid, or would lead out of the cache.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_resolve(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    filename: Text,
    out: Out<hfc_lookup>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.resolve(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &repo_path(filename)?)
    })
}

/// Returns whether the file is cached, known to be absent, or neither.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lookup_get_state(lookup: Option<&hfc_lookup>) -> hfc_lookup_state {
    match lookup.map(|handle| &handle.lookup) {
        Some(Lookup::Cached(_)) => HFC_LOOKUP_CACHED,
        Some(Lookup::Absent(_)) => HFC_LOOKUP_ABSENT,
        Some(Lookup::Miss(_)) | None => HFC_LOOKUP_MISS,
    }
}

/// Returns the path to open, which is under `snapshots/`. NULL unless the file is cached.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lookup_path(lookup: Option<&hfc_lookup>) -> Shortcut<Nullable<FilePath>> {
    lend(lookup.and_then(|handle| handle.path.as_ref()))
}

/// A file that is in the cache.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_cached_file {
    /// The path to open, which is under `snapshots/`.
    pub path: FilePath,
    /// The blob that the file links to, or the file's own path for a copy.
    pub blob_path: FilePath,
    /// The commit that it belongs to.
    pub commit: Text,
    /// The file's etag, which names its blob. NULL for a copy.
    pub etag: Nullable<Text>,
    /// Its size in bytes.
    pub size: u64,
}

/// Copies the file, if it is cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_lookup_copy_file(
    lookup: Option<&hfc_lookup>,
    row: Nullable<OneRow<hfc_cached_file>>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let (handle, Details { commit, blob_path, etag, .. }) = (lookup?, details(lookup)?);
        Some(hfc_cached_file {
            size: file_of(&handle.lookup)?.size(),
            path: lend(handle.path.as_ref()),
            blob_path: lend(blob_path.as_ref()),
            commit: lend(commit.as_ref()),
            etag: lend(etag.as_ref()),
        })
    })
}

/// Returns the commit that the revision resolved to, or NULL if it could not be resolved.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lookup_commit(lookup: Option<&hfc_lookup>) -> Nullable<Text> {
    lend(details(lookup).and_then(|details| details.commit.as_ref()))
}

/// Returns how many commits `hfc_lookup_cached_commit` gives.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lookup_cached_commit_count(lookup: Option<&hfc_lookup>) -> Shortcut<usize> {
    details(lookup).map_or(0, |details| details.cached_commits.len())
}

/// Returns each cached commit of the repo, if the requested revision is not cached. An app can offer those instead.
/// NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lookup_cached_commit(lookup: Option<&hfc_lookup>, index: Index) -> Text {
    lend(details(lookup).and_then(|details| details.cached_commits.get(index)))
}

/// Frees the lookup. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_lookup_free(lookup: Owned<hfc_lookup>) {
    free(lookup);
}
