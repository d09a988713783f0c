//! Files that other apps hold.
//!
//! The built-in client reuses them through hfc_download_options_add_reuse_folder.

use std::ffi::c_char;
use std::path::PathBuf;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for, call_for_value};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::{optional_path, parsed, repo, required};
use super::output::Table;
use super::repo_type::{RepoTypes, hfc_repo_type};
use super::row::copy_rows;
use super::tree::hfc_tree;
use super::types::{FilePath, FolderPath, Nullable, Out, OutValue, Owned, RepoId, Rows, Text, kind};
use crate::base::error::Result;
use crate::read::cache::Cache;
use crate::read::duplicates::Duplicate;
use crate::write::content::Destination;

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_duplicate {
    /// The file outside.
    pub path: FilePath,
    /// A repo that has the same bytes.
    pub repo_id: RepoId,
    /// That repo's file, under `snapshots/`.
    pub cached_path: FilePath,
    /// The size in bytes.
    pub size: u64,
    /// The type of that repo.
    pub repo_type: hfc_repo_type,
}

/// Files that are held twice, sorted by path.
pub struct hfc_duplicate_list(Table<hfc_duplicate>);

impl kind::List for hfc_duplicate_list {}

impl From<Vec<Duplicate>> for hfc_duplicate_list {
    fn from(duplicates: Vec<Duplicate>) -> Self {
        Self(Table::new(duplicates, |duplicate, strings| hfc_duplicate {
            path: strings.path(duplicate.path),
            repo_id: strings.text(duplicate.repo.id()),
            cached_path: strings.path(duplicate.cached_path),
            size: duplicate.size,
            repo_type: RepoTypes::encode(duplicate.repo.repo_type()),
        }))
    }
}

unsafe fn folder_or_defaults(cache: &Cache, folder: *const c_char) -> Result<Vec<PathBuf>> {
    Ok(optional_path("folder", folder)?.map_or_else(|| cache.other_app_folders(), |folder| vec![folder.to_owned()]))
}

/// Stores those files of `tree` whose content lies under `folder`, before your own transport fetches the rest. `tree`
/// lists only the files that you want. `folder` may be NULL for those of Ollama and LM Studio.
///
/// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so the other
/// app's file never changes, and its later edits do not reach the cache.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_reuse(
    cache: Option<&hfc_cache>,
    folder: Nullable<FolderPath>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    tree: Option<&hfc_tree>,
    control: Option<&hfc_control>,
    reused_bytes: OutValue<u64>,
    error: OutError,
) -> hfc_status {
    call_for_value(error, reused_bytes, || {
        let (cache, repo, commit) = (cache_of(cache)?, repo(repo_type, repo_id)?, parsed("commit", commit)?);
        let files = required("tree", tree)?.tree.iter();
        let wanted: Vec<_> =
            files.map(|(path, entry)| (Destination::new(&repo, &commit, path), entry.into())).collect();
        cache.reuse(&folder_or_defaults(cache, folder)?, &wanted, &control_of(control))
    })
}

/// Lists the files under `folder` that the writable cache holds too, and writes nothing. `folder` may be NULL for those
/// of Ollama and LM Studio.
///
/// Links and hard links to the cache's files are not listed, since they take no space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_find_duplicates(
    cache: Option<&hfc_cache>,
    folder: Nullable<FolderPath>,
    control: Option<&hfc_control>,
    out: Out<hfc_duplicate_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let cache = cache_of(cache)?;
        cache.find_duplicates(&folder_or_defaults(cache, folder)?, &control_of(control))
    })
}

/// Copies the files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_duplicate_list_copy(
    list: Option<&hfc_duplicate_list>,
    first: usize,
    rows: Rows<hfc_duplicate>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || list.map(|list| list.0.starting_at(first)))
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_duplicate_list_free(list: Owned<hfc_duplicate_list>) {
    free(list);
}
