//! The assets folder and the Xet folder.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for, call_for_value};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::{optional_text, text};
use super::output::Table;
use super::row::copy_rows;
use super::string::hfc_string;
use super::types::{FolderPath, Holding, Nullable, Out, OutValue, Owned, Rows, Text, Time, kind};
use crate::change::assets::FolderUsage;
use crate::fs::nanoseconds;

/// A folder and its disk usage. Links are not followed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_folder_usage {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    pub name: Text,
    /// The folder.
    pub path: FolderPath,
    /// The bytes of its files.
    pub size: u64,
    /// When any of its files was last written.
    pub last_modified_ns: Time,
    /// How many files it holds.
    pub file_count: usize,
}

/// A list of folders, sorted by name.
pub struct hfc_usage_list(Table<hfc_folder_usage>);

impl kind::List for hfc_usage_list {}

impl From<Vec<FolderUsage>> for hfc_usage_list {
    fn from(folders: Vec<FolderUsage>) -> Self {
        Self(Table::new(folders, |folder, strings| hfc_folder_usage {
            name: strings.text(folder.name),
            path: strings.path(folder.path),
            size: folder.size,
            last_modified_ns: nanoseconds(folder.last_modified),
            file_count: folder.file_count,
        }))
    }
}

/// Creates a folder for a library's own files and gives its path, like Python's `cached_assets_path`. `name_space` and
/// `subfolder` may be NULL for "default".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_asset_path(
    cache: Option<&hfc_cache>,
    library: Text,
    name_space: Nullable<Text>,
    subfolder: Nullable<Text>,
    out: Holding<Out<hfc_string>, FolderPath>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.asset_path(
            text("library", library)?,
            optional_text("name_space", name_space)?,
            optional_text("subfolder", subfolder)?,
        )
    })
}

/// Lists every subfolder of the assets folder, with its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_assets(
    cache: Option<&hfc_cache>,
    control: Option<&hfc_control>,
    out: Out<hfc_usage_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.list_assets(&control_of(control)))
}

/// Removes a library's assets: all of them when `name_space` is NULL, and all of a namespace when `subfolder` is. What
/// does not exist, or is reached through a symlink, is skipped. A cancel leaves the files that were not reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_remove_assets(
    cache: Option<&hfc_cache>,
    library: Text,
    name_space: Nullable<Text>,
    subfolder: Nullable<Text>,
    control: Option<&hfc_control>,
    freed_bytes: OutValue<u64>,
    error: OutError,
) -> hfc_status {
    call_for_value(error, freed_bytes, || {
        cache_of(cache)?.remove_assets(
            text("library", library)?,
            optional_text("name_space", name_space)?,
            optional_text("subfolder", subfolder)?,
            &control_of(control),
        )
    })
}

/// Lists what `hfc_cache_clear_xet` would free in each environment of the Xet folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_xet(
    cache: Option<&hfc_cache>,
    control: Option<&hfc_control>,
    out: Out<hfc_usage_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.list_xet(&control_of(control)))
}

/// Removes what `hf_xet` keeps to speed up uploads. `environment` may be NULL for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_clear_xet(
    cache: Option<&hfc_cache>,
    environment: Nullable<Text>,
    control: Option<&hfc_control>,
    freed_bytes: OutValue<u64>,
    error: OutError,
) -> hfc_status {
    call_for_value(error, freed_bytes, || {
        cache_of(cache)?.clear_xet(optional_text("environment", environment)?, &control_of(control))
    })
}

/// Copies the folders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_usage_list_copy(
    usages: Option<&hfc_usage_list>,
    first: usize,
    rows: Rows<hfc_folder_usage>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || Some(usages?.0.starting_at(first)))
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_usage_list_free(usages: Owned<hfc_usage_list>) {
    free(usages);
}
