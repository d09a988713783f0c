//! Importing a plain folder.

use std::ffi::{CString, c_char};

use super::cache::{cache_of, hfc_cache};
use super::call::{call, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::{hfc_error, hfc_status};
use super::guard::{free, owned};
use super::input::{optional, or_default, parsed, path, repo, required};
use super::output::{c_path, c_text, lend};
use super::repo_type::hfc_repo_type;
use crate::write::import::{CommitSource, ImportOptions, Imported};

/// Where an imported revision's commit came from: one of `HFC_COMMIT_FROM_*`.
pub type hfc_commit_source = u32;
/// The caller gave it.
pub const HFC_COMMIT_FROM_CALLER: hfc_commit_source = 0;
/// `hf download --local-dir` recorded it, and no file has been changed or added since.
pub const HFC_COMMIT_FROM_METADATA: hfc_commit_source = 1;
/// It is a hash of the files' names and contents. The Hub does not know it.
pub const HFC_COMMIT_FROM_CONTENT: hfc_commit_source = 2;

codes!(CommitSources: CommitSource as hfc_commit_source, "source" {
    Caller = HFC_COMMIT_FROM_CALLER,
    Metadata = HFC_COMMIT_FROM_METADATA,
    Content = HFC_COMMIT_FROM_CONTENT,
});

/// How to import.
#[derive(Default)]
pub struct hfc_import_options(ImportOptions);

/// What an import did.
pub struct hfc_imported {
    imported: Imported,
    path: CString,
    commit: CString,
    previous_commit: Option<CString>,
}

impl From<Imported> for hfc_imported {
    fn from(imported: Imported) -> Self {
        let previous_commit = imported.previous_commit.as_ref().map(|commit| c_text(commit.as_str()));
        Self { path: c_path(&imported.path), commit: c_text(imported.commit.as_str()), previous_commit, imported }
    }
}

/// Creates the default options. Never NULL. Free it with `hfc_import_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_import_options_new() -> *mut hfc_import_options {
    owned(hfc_import_options::default())
}

/// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_import_options_set_commit(
    options: Option<&mut hfc_import_options>,
    commit: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.commit(parsed("commit", commit)?);
        Ok(())
    })
}

/// Sets the ref to point at the commit, or none for NULL. The default is "main".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_import_options_set_ref(
    options: Option<&mut hfc_import_options>,
    name: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.ref_name(optional("name", name)?);
        Ok(())
    })
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_import_options_free(options: *mut hfc_import_options) {
    free(options);
}

/// Copies a plain folder into the cache as one revision. The folder is not changed. `out` may be NULL; if not, free
/// `*out` with `hfc_imported_free`.
///
/// `HFC_MISMATCH` or `HFC_ALREADY_EXISTS`: a file contradicts the commit's tree or its cached file; nothing is stored.
/// `HFC_NOT_FOUND`: there is no such folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_import(
    cache: Option<&hfc_cache>,
    folder: *const c_char,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    options: Option<&hfc_import_options>,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_imported,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for_effect(error, out, || {
        let options = or_default(options.map(|options| &options.0));
        cache_of(cache)?.import(path("folder", folder)?, &repo(repo_type, repo_id)?, &options, &control_of(control))
    })
}

/// Returns the snapshot's folder.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_path(imported: Option<&hfc_imported>) -> *const c_char {
    lend(imported.map(|handle| &handle.path))
}

/// Returns the revision's commit.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_commit(imported: Option<&hfc_imported>) -> *const c_char {
    lend(imported.map(|handle| &handle.commit))
}

/// Returns where the commit came from.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_commit_source(imported: Option<&hfc_imported>) -> hfc_commit_source {
    imported.map_or(0, |handle| CommitSources::encode(handle.imported.commit_source))
}

/// Returns the commit that the ref pointed at before the import moved it, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_previous_commit(imported: Option<&hfc_imported>) -> *const c_char {
    lend(imported.and_then(|handle| handle.previous_commit.as_ref()))
}

/// Returns how many files the folder had.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_file_count(imported: Option<&hfc_imported>) -> usize {
    imported.map_or(0, |handle| handle.imported.file_count)
}

/// Returns the total size of the imported files in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_imported_size(imported: Option<&hfc_imported>) -> u64 {
    imported.map_or(0, |handle| handle.imported.size)
}

/// Frees the result. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_imported_free(imported: *mut hfc_imported) {
    free(imported);
}
