//! Listing the cache.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{or_default, repo, required};
use super::refs::hfc_ref_info;
use super::repo_type::hfc_repo_type;
use super::row::{copy_row, copy_rows};
use super::scan_rows::{
    ScanRows, hfc_file_info, hfc_leftover, hfc_reclaimable, hfc_repo_info, hfc_revision_info, hfc_warning,
};
use super::types::{OneRow, Out, Owned, RepoId, Rows, Shortcut, kind};
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

/// What to scan.
#[derive(Default)]
pub struct hfc_scan_options(ScanOptions, Option<hfc_control>);

impl kind::Options for hfc_scan_options {}

/// A listing of the cache at one moment.
///
/// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are: a repo's
/// revisions are the `revision_count` rows from index `first_revision` on.
pub struct hfc_scan {
    scan: Scan,
    rows: ScanRows,
}

impl kind::Value for hfc_scan {}

impl From<Scan> for hfc_scan {
    fn from(scan: Scan) -> Self {
        Self { rows: ScanRows::new(&scan), scan }
    }
}

/// Creates the default options: every repo, revision and file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_options_new() -> Owned<hfc_scan_options> {
    owned(hfc_scan_options::default())
}

/// Scans one repo. Of the shared store, only the files that it links are counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_options_set_repo(
    options: Option<&mut hfc_scan_options>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.repo(repo(repo_type, repo_id)?);
        Ok(())
    })
}

/// Lists only the names of the repos, which takes one read of the root folder. Sizes, times and counts are 0.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_options_set_repos_only(options: Option<&mut hfc_scan_options>, on: bool) {
    if let Some(options) = options {
        options.0.repos_only(on);
    }
}

/// Also lists the repos of the layers, after the cache's own. `hfc_cache_layer_of` tells them apart by their paths.
/// They add nothing to the size on disk. A layer that cannot be read gives a notice.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_options_set_layers(options: Option<&mut hfc_scan_options>, on: bool) {
    if let Some(options) = options {
        options.0.layers(on);
    }
}

/// Sets the scan's control, or none for NULL.
///
/// The options keep a copy of the control. Its callback and `user_data` must stay valid for every scan with these
/// options, even if you free the control. Later changes to it are not seen, except a cancel: that stops every scan with
/// these options, now and later.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_options_set_control(options: Option<&mut hfc_scan_options>, control: Option<&hfc_control>) {
    if let Some(options) = options {
        options.1 = control.cloned();
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_options_free(options: Owned<hfc_scan_options>) {
    free(options);
}

/// Lists the cache, and writes nothing.
///
/// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else is still
/// listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_scan(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_scan_options>,
    out: Out<hfc_scan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let control = control_of(options.and_then(|options| options.1.as_ref()));
        cache_of(cache)?.scan(&or_default(options.map(|options| &options.0)), &control)
    })
}

/// Returns the bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_size_on_disk(scan: Option<&hfc_scan>) -> u64 {
    scan.map_or(0, |handle| handle.scan.size_on_disk())
}

/// Returns how many repos there are.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_scan_repo_count(scan: Option<&hfc_scan>) -> Shortcut<usize> {
    scan.map_or(0, |handle| handle.scan.repos().len())
}

/// Copies the repos, sorted by type and then by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_repos(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_repo_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.repos(&handle.scan).starting_at(first)))
}

/// Copies the revisions of all repos. Those of a repo are sorted by commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_revisions(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_revision_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.revisions(&handle.scan).starting_at(first)))
}

/// Copies the files of all revisions. Those of a revision are sorted by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_files(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_file_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.files(&handle.scan, first)))
}

/// Copies the readable refs of all repos. Those of a repo are sorted by commit, and then by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_refs(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_ref_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.refs(&handle.scan).starting_at(first)))
}

/// Copies the partial downloads, unlinked blobs and unused shared files, sorted by path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_leftovers(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_leftover>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.leftovers(&handle.scan).starting_at(first)))
}

/// Copies the warnings about entries that have a problem, sorted by path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_warnings(
    scan: Option<&hfc_scan>,
    first: usize,
    rows: Rows<hfc_warning>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || scan.map(|handle| handle.rows.warnings(&handle.scan).starting_at(first)))
}

/// Copies an estimate of what a prune and a dedupe would free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_copy_reclaimable(
    scan: Option<&hfc_scan>,
    row: OneRow<hfc_reclaimable>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || Some(scan?.scan.reclaimable().into()))
}

/// Frees the scan. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_scan_free(scan: Owned<hfc_scan>) {
    free(scan);
}
