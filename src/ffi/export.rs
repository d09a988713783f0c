//! Exporting a revision as a plain folder.

use std::ffi::CString;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{or_default, path, repo, required, revision_or_main};
use super::output::{Table, c_names, lend};
use super::patterns::hfc_patterns;
use super::repo_type::hfc_repo_type;
use super::row::copy_row;
use super::types::{FolderPath, Index, Info, OutIfWanted, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::write::export::{ExportMode, ExportOptions, Exported};

/// What the files of an exported folder are.
pub type hfc_export_mode = u32;
/// Files of their own, which may be edited, and outlast the cache.
pub const HFC_EXPORT_COPY: hfc_export_mode = 0;
/// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the cache.
pub const HFC_EXPORT_SYMLINK: hfc_export_mode = 1;
/// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
/// corrupts the cache.
pub const HFC_EXPORT_HARD_LINK: hfc_export_mode = 2;

codes!(ExportModes: ExportMode as hfc_export_mode, "export mode" {
    Copy = HFC_EXPORT_COPY,
    Symlink = HFC_EXPORT_SYMLINK,
    HardLink = HFC_EXPORT_HARD_LINK,
});

/// How to export.
#[derive(Default)]
pub struct hfc_export_options(ExportOptions);

impl kind::Options for hfc_export_options {}

/// The files that an export wrote.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_exported_info {
    /// The revision's commit.
    pub commit: Text,
    /// The total size of the exported files in bytes.
    pub size: u64,
    /// How many of the revision's files are now in the folder.
    pub file_count: usize,
}

/// What an export did.
pub struct hfc_exported {
    info: Table<hfc_exported_info>,
    missing_files: Vec<CString>,
}

impl kind::Value for hfc_exported {}

impl From<Exported> for hfc_exported {
    fn from(Exported { commit, file_count, size, missing_files }: Exported) -> Self {
        let info = Table::new([commit], |commit, strings| hfc_exported_info {
            commit: strings.text(commit.as_str()),
            size,
            file_count,
        });
        Self { info, missing_files: c_names(&missing_files) }
    }
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_export_options_new() -> Owned<hfc_export_options> {
    owned(hfc_export_options::default())
}

/// Exports only the files that a copy of these patterns selects, or all for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_export_options_set_patterns(
    options: Option<&mut hfc_export_options>,
    patterns: Option<&hfc_patterns>,
) {
    if let Some(options) = options {
        options.0.patterns(patterns.map(|patterns| patterns.0.clone()).unwrap_or_default());
    }
}

/// Overwrites files in the folder whose content differs.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_export_options_set_overwrite(options: Option<&mut hfc_export_options>, on: bool) {
    if let Some(options) = options {
        options.0.overwrite(on);
    }
}

/// Makes links in place of copies, which takes no space. Where such links cannot be made, the export is
/// `HFC_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_export_options_set_mode(
    options: Option<&mut hfc_export_options>,
    mode: hfc_export_mode,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.mode(ExportModes::decode(mode)?);
        Ok(())
    })
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_export_options_free(options: Owned<hfc_export_options>) {
    free(options);
}

/// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision` may be
/// NULL for "main".
///
/// A file that is there with the same content is left alone, so an interrupted export can be run again.
///
/// `HFC_ALREADY_EXISTS`: one is there with other content; nothing is written. `HFC_NOT_FOUND`: it is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_export(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    folder: FolderPath,
    options: Option<&hfc_export_options>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_exported>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (repo, options) = (repo(repo_type, repo_id)?, or_default(options.map(|options| &options.0)));
        cache_of(cache)?.export(
            &repo,
            &revision_or_main(revision)?,
            path("folder", folder)?,
            &options,
            &control_of(control),
        )
    })
}

/// Copies what the export did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_exported_copy_info(
    exported: Option<&hfc_exported>,
    row: Info<hfc_exported_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || exported?.info.first())
}

/// Returns each selected file that was not exported because it is not cached, in sorted order. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_missing_file(exported: Option<&hfc_exported>, index: Index) -> Text {
    lend(exported.and_then(|handle| handle.missing_files.get(index)))
}

/// Frees the result. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_exported_free(exported: Owned<hfc_exported>) {
    free(exported);
}
