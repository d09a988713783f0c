//! Exporting a revision as a plain folder.

use std::ffi::{CString, c_char};

use super::cache::{cache_of, hfc_cache};
use super::call::{call, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::{hfc_error, hfc_status};
use super::guard::{free, owned};
use super::input::{or_default, path, repo, required, revision_or_main};
use super::output::{c_names, c_text, lend};
use super::patterns::hfc_patterns;
use super::repo_type::hfc_repo_type;
use crate::write::export::{ExportMode, ExportOptions, Exported};

/// What the files of an exported folder are: one of `HFC_EXPORT_*`.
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

/// What an export did.
pub struct hfc_exported {
    commit: CString,
    file_count: usize,
    size: u64,
    missing_files: Vec<CString>,
}

impl From<Exported> for hfc_exported {
    fn from(Exported { commit, file_count, size, missing_files }: Exported) -> Self {
        Self { commit: c_text(commit.as_str()), file_count, size, missing_files: c_names(&missing_files) }
    }
}

/// Creates the default options. Never NULL. Free it with `hfc_export_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_export_options_new() -> *mut hfc_export_options {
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
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.mode(ExportModes::decode(mode)?);
        Ok(())
    })
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_export_options_free(options: *mut hfc_export_options) {
    free(options);
}

/// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision` may be
/// NULL for "main". `out` may be NULL; if not, free `*out` with `hfc_exported_free`.
///
/// A file that is there with the same content is left alone, so an interrupted export can be run again.
///
/// `HFC_ALREADY_EXISTS`: one is there with other content; nothing is written. `HFC_NOT_FOUND`: it is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_export(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    revision: *const c_char,
    folder: *const c_char,
    options: Option<&hfc_export_options>,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_exported,
    error: *mut *mut hfc_error,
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

/// Returns the revision's commit.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_commit(exported: Option<&hfc_exported>) -> *const c_char {
    lend(exported.map(|handle| &handle.commit))
}

/// Returns how many of the revision's files are now in the folder.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_file_count(exported: Option<&hfc_exported>) -> usize {
    exported.map_or(0, |handle| handle.file_count)
}

/// Returns the total size of the exported files in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_size(exported: Option<&hfc_exported>) -> u64 {
    exported.map_or(0, |handle| handle.size)
}

/// Returns how many selected files were not exported because they are not cached.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_missing_file_count(exported: Option<&hfc_exported>) -> usize {
    exported.map_or(0, |handle| handle.missing_files.len())
}

/// Returns the name of one missing file, in sorted order. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_exported_missing_file(exported: Option<&hfc_exported>, index: usize) -> *const c_char {
    lend(exported.and_then(|handle| handle.missing_files.get(index)))
}

/// Frees the result. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_exported_free(exported: *mut hfc_exported) {
    free(exported);
}
