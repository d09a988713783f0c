//! Finding a revision's folder.

use std::ffi::CString;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for_option};
use super::error::hfc_status;
use super::guard::free;
use super::input::{or_default, repo, revision_or_main};
use super::output::{c_names, c_path, c_text, lend};
use super::patterns::hfc_patterns;
use super::repo_type::hfc_repo_type;
use super::row::copy_row;
use super::string::hfc_string;
use super::types::{FolderPath, Holding, Index, Info, OutIfFound, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::read::snapshot::{Completeness, Snapshot};

/// Whether a snapshot has the files that were asked for.
pub type hfc_completeness = u32;
/// There is no cached tree to compare with.
pub const HFC_SNAPSHOT_UNKNOWN: hfc_completeness = 0;
/// The snapshot has every file of its tree that the patterns select.
pub const HFC_SNAPSHOT_COMPLETE: hfc_completeness = 1;
/// The snapshot lacks some of the selected files.
pub const HFC_SNAPSHOT_INCOMPLETE: hfc_completeness = 2;

codes!(Completenesses: Completeness as hfc_completeness, "completeness" {
    Unknown = HFC_SNAPSHOT_UNKNOWN,
    Complete = HFC_SNAPSHOT_COMPLETE,
    Incomplete = HFC_SNAPSHOT_INCOMPLETE,
});

/// A revision's folder, and which files it lacks.
pub struct hfc_snapshot {
    path: CString,
    commit: CString,
    completeness: hfc_completeness,
    missing_files: Vec<CString>,
}

impl kind::Value for hfc_snapshot {}

impl From<Snapshot> for hfc_snapshot {
    fn from(snapshot: Snapshot) -> Self {
        Self {
            path: c_path(snapshot.path),
            commit: c_text(snapshot.commit.as_str()),
            completeness: Completenesses::encode(snapshot.completeness),
            missing_files: c_names(&snapshot.missing_files),
        }
    }
}

/// Finds a revision's folder, without checking its files.
///
/// `revision` may be NULL for "main". If it is not cached, the call succeeds and `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_snapshot_path(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    out: Holding<OutIfFound<hfc_string>, FolderPath>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || {
        cache_of(cache)?.snapshot_path(&repo(repo_type, repo_id)?, &revision_or_main(revision)?)
    })
}

/// Finds a revision's folder, and compares it with the cached tree to see which files it lacks.
///
/// `revision` may be NULL for "main", and `patterns` for every file. If the revision is not cached, the call succeeds
/// and `*out` is NULL. If only its tree is cached, the snapshot is incomplete and its folder may not exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_snapshot(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    patterns: Option<&hfc_patterns>,
    out: OutIfFound<hfc_snapshot>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || {
        let patterns = or_default(patterns.map(|patterns| &patterns.0));
        cache_of(cache)?.snapshot(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &patterns)
    })
}

/// Where a snapshot is, and whether it is complete.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_snapshot_info {
    /// The folder: `snapshots/<commit>`.
    pub path: FolderPath,
    /// The commit.
    pub commit: Text,
    /// Whether it has all of the selected files.
    pub completeness: hfc_completeness,
}

/// Copies the snapshot's folder, commit and completeness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_snapshot_copy_info(
    snapshot: Option<&hfc_snapshot>,
    row: Info<hfc_snapshot_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let &hfc_snapshot { ref path, ref commit, completeness, .. } = snapshot?;
        Some(hfc_snapshot_info { path: path.as_ptr(), commit: commit.as_ptr(), completeness })
    })
}

/// Returns each selected file that the snapshot lacks, in sorted order. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_snapshot_missing_file(snapshot: Option<&hfc_snapshot>, index: Index) -> Text {
    lend(snapshot.and_then(|snapshot| snapshot.missing_files.get(index)))
}

/// Frees the snapshot. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_snapshot_free(snapshot: Owned<hfc_snapshot>) {
    free(snapshot);
}
