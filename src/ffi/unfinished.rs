//! Estimating, listing and resuming downloads.
//!
//! With the built-in client: hfc_hub_estimate, ask the user, hfc_hub_resume. With your own: hfc_cache_estimate,
//! hfc_cache_record_download, write each file that is not stored, hfc_cache_finish_download. After a restart, take a
//! download from hfc_cache_list_downloads and go on in the same way. To discard one, delete the target "download/ID".
//!
//! A writer that is freed unfinished is listed too, as a download of one file with no ref. Record a download only to
//! remember several files or a ref.

use std::sync::OnceLock;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for, call_for_effect};
use super::control::{control_of, hfc_control};
use super::download::hfc_download_options;
use super::error::hfc_status;
use super::guard::free;
use super::hub::{hfc_hub, hub_of};
use super::input::{optional, or_default, parsed, repo, required, revision_or_main};
use super::output::Table;
use super::patterns::hfc_patterns;
use super::repo_type::hfc_repo_type;
use super::row::{copy_row, copy_rows};
use super::string::hfc_string;
use super::tree::hfc_tree;
use super::types::{
    FolderPath, Holding, Index, Info, Nullable, Out, OutIfWanted, Owned, RepoId, RevisionOrMain, Rows, Text, Time, kind,
};
use crate::base::error::{Error, ErrorKind};
use crate::base::names::hash::{Commit, XetHash};
use crate::base::names::revision::RefName;
use crate::fs::nanoseconds;
use crate::write::download::Download;

/// What a download is for, and what it still costs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_download_info {
    /// Names it in every process. The same selection of the same commit has the same id.
    pub id: Text,
    /// The repo's id.
    pub repo_id: RepoId,
    /// The commit, or NULL for another client's partial that no cached tree names.
    pub commit: Nullable<Text>,
    /// The ref that is moved at the end, or NULL.
    pub ref_name: Nullable<Text>,
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    pub held_bytes: u64,
    /// The bytes still to fetch.
    pub needed_bytes: u64,
    /// The free space on the cache's disk. Where the system does not tell, it is the highest number.
    pub free_bytes: u64,
    /// When it last made progress.
    pub last_modified_ns: Time,
    /// The repo's type.
    pub repo_type: hfc_repo_type,
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    pub is_recorded: bool,
    /// Whether some program is writing one of its files right now.
    pub is_active: bool,
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the rest.
    pub expected_bytes: u64,
}

/// One file of a download.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_download_file {
    /// The file's path in the repo.
    pub name: Text,
    /// The name of its blob.
    pub etag: Text,
    /// The Xet hash that the Hub gives, or NULL.
    pub xet_hash: Nullable<Text>,
    /// The size of the content in bytes.
    pub size: u64,
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    pub needed_bytes: u64,
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    pub is_stored: bool,
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the rest.
    pub expected_bytes: u64,
}

/// The files of one commit that somebody wants. An estimate has every selected file. A listed download has those that
/// were missing when it began, or are now.
pub struct hfc_download {
    download: Download,
    info: OnceLock<Table<hfc_download_info>>,
    files: OnceLock<Table<hfc_download_file>>,
}

impl kind::Object for hfc_download {}

impl From<Download> for hfc_download {
    fn from(download: Download) -> Self {
        Self { download, info: OnceLock::new(), files: OnceLock::new() }
    }
}

/// The downloads that are not finished.
pub struct hfc_download_list(Vec<Download>);

impl From<Vec<Download>> for hfc_download_list {
    fn from(downloads: Vec<Download>) -> Self {
        Self(downloads)
    }
}

fn info_of(download: &Download) -> Table<hfc_download_info> {
    Table::new([download], |download, strings| {
        let (repo_type, repo_id) = strings.repo(Some(&download.repo));
        hfc_download_info {
            id: strings.text(&download.id),
            repo_id,
            commit: strings.optional(download.commit.as_ref().map(Commit::as_str)),
            ref_name: strings.optional(download.ref_name.as_ref().map(RefName::as_str)),
            held_bytes: download.held_bytes,
            needed_bytes: download.needed_bytes,
            free_bytes: download.free_bytes.unwrap_or(u64::MAX),
            last_modified_ns: nanoseconds(download.last_modified),
            repo_type,
            is_recorded: download.is_recorded,
            is_active: download.is_active,
            expected_bytes: download.expected_bytes(),
        }
    })
}

fn files_of(download: &Download) -> Table<hfc_download_file> {
    Table::new(&download.files, |file, strings| hfc_download_file {
        name: strings.path(file.path.as_path()),
        etag: strings.text(file.content.etag.as_str()),
        xet_hash: strings.optional(file.content.xet_hash.as_ref().map(XetHash::as_str)),
        size: file.content.size,
        needed_bytes: file.needed_bytes,
        is_stored: file.is_stored,
        expected_bytes: file.expected_bytes(),
    })
}

/// Works out what it would cost to download the files of `tree` that `patterns` select. It writes nothing.
///
/// `name` is the branch or tag that led to `commit`, or NULL. `patterns` may be NULL, for all files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_estimate(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    name: Nullable<Text>,
    tree: Option<&hfc_tree>,
    patterns: Option<&hfc_patterns>,
    out: Out<hfc_download>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (repo, commit, name) = (repo(repo_type, repo_id)?, parsed("commit", commit)?, optional("name", name)?);
        let patterns = or_default(patterns.map(|patterns| &patterns.0));
        cache_of(cache)?.estimate(&repo, &commit, name.as_ref(), &required("tree", tree)?.tree, &patterns)
    })
}

/// Works out what `hfc_hub_download_snapshot` would cost. It writes nothing. `revision` may be NULL for "main".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_estimate(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_download>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.estimate(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &options, &control_of(control))
    })
}

/// Fetches what an estimate or a listed download lacks, and moves its ref. `*out` is the snapshot's folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_resume(
    hub: Option<&hfc_hub>,
    download: Option<&hfc_download>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_string>, FolderPath>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || hub_of(hub)?.resume(&required("download", download)?.download, &control_of(control)))
}

/// Notes that the files which a download lacks are wanted. Until it is finished, every process lists it, and a prune
/// spares what has arrived, unless it has been idle for 7 days. The built-in client does this itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_record_download(
    cache: Option<&hfc_cache>,
    download: Option<&hfc_download>,
    error: OutError,
) -> hfc_status {
    call(error, || cache_of(cache)?.record_download(&required("download", download)?.download))
}

/// Ends a download whose files are all stored: it moves its ref, if it has one, and drops the record. A ref that
/// somebody has moved since the download began stays, which is told as a notice. The files that its commit has too, by
/// the cached tree, are linked there.
///
/// `HFC_INCOMPLETE`: the files that the error lists are not stored yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_finish_download(
    cache: Option<&hfc_cache>,
    download: Option<&hfc_download>,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || cache_of(cache)?.finish_download(&required("download", download)?.download, &control_of(control)))
}

/// Copies what the download is for, and what it still costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_copy_info(
    download: Option<&hfc_download>,
    row: Info<hfc_download_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || download.and_then(|it| it.info.get_or_init(|| info_of(&it.download)).first()))
}

/// Copies the files of the download.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_copy_files(
    download: Option<&hfc_download>,
    first: usize,
    rows: Rows<hfc_download_file>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        download.map(|it| it.files.get_or_init(|| files_of(&it.download)).starting_at(first))
    })
}

/// Frees the handle. What is on disk stays. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_free(download: Owned<hfc_download>) {
    free(download);
}

/// Lists the downloads that are not finished, most recently active first. Other clients' partials are among them, each
/// as a download of one file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_downloads(
    cache: Option<&hfc_cache>,
    control: Option<&hfc_control>,
    out: Out<hfc_download_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.downloads(&control_of(control)))
}

/// Returns how many downloads it lists.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_list_count(list: Option<&hfc_download_list>) -> usize {
    list.map_or(0, |list| list.0.len())
}

/// Gives one download of the list. It stays valid after the list is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_list_get(
    list: Option<&hfc_download_list>,
    index: Index,
    out: Out<hfc_download>,
    error: OutError,
) -> hfc_status {
    let past_the_end = || Error::new(ErrorKind::InvalidArgument, format!("the list has no download {index}"));
    call_for(error, out, || required("list", list)?.0.get(index).cloned().ok_or_else(past_the_end))
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_list_free(list: Owned<hfc_download_list>) {
    free(list);
}
