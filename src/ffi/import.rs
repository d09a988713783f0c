//! Importing a plain folder.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{optional, or_default, parsed, path, repo, required};
use super::output::Table;
use super::repo_type::hfc_repo_type;
use super::row::copy_row;
use super::types::{FolderPath, Info, Nullable, OutIfWanted, Owned, RepoId, Text, kind};
use crate::write::import::{CommitSource, ImportOptions, Imported};

/// Where an imported revision's commit came from.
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

impl kind::Options for hfc_import_options {}

/// The revision that an import made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_imported_info {
    /// The snapshot's folder.
    pub path: FolderPath,
    /// The revision's commit.
    pub commit: Text,
    /// The commit that the ref pointed at before the import moved it, or NULL.
    pub previous_commit: Nullable<Text>,
    /// The total size of the imported files in bytes.
    pub size: u64,
    /// How many files the folder had.
    pub file_count: usize,
    /// Where the commit came from.
    pub commit_source: hfc_commit_source,
    /// How many of the files are only pointers of git-lfs. A model that needs one is not complete.
    pub lfs_pointer_count: usize,
}

/// What an import did.
pub struct hfc_imported(Table<hfc_imported_info>);

impl kind::Value for hfc_imported {}

impl From<Imported> for hfc_imported {
    fn from(imported: Imported) -> Self {
        Self(Table::new([imported], |imported, strings| hfc_imported_info {
            path: strings.path(&imported.path),
            commit: strings.text(imported.commit.as_str()),
            previous_commit: strings.optional(imported.previous_commit.as_ref().map(|commit| commit.as_str())),
            size: imported.size,
            file_count: imported.file_count,
            commit_source: CommitSources::encode(imported.commit_source),
            lfs_pointer_count: imported.lfs_pointers.len(),
        }))
    }
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_import_options_new() -> Owned<hfc_import_options> {
    owned(hfc_import_options::default())
}

/// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_import_options_set_commit(
    options: Option<&mut hfc_import_options>,
    commit: Text,
    error: OutError,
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
    name: Nullable<Text>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.ref_name(optional("name", name)?);
        Ok(())
    })
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_import_options_free(options: Owned<hfc_import_options>) {
    free(options);
}

/// Copies a plain folder into the cache as one revision. The folder is not changed.
///
/// `HFC_MISMATCH` or `HFC_ALREADY_EXISTS`: a file contradicts the commit's tree or its cached file; nothing is stored.
/// `HFC_NOT_FOUND`: there is no such folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_import(
    cache: Option<&hfc_cache>,
    folder: FolderPath,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    options: Option<&hfc_import_options>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_imported>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let options = or_default(options.map(|options| &options.0));
        cache_of(cache)?.import(path("folder", folder)?, &repo(repo_type, repo_id)?, &options, &control_of(control))
    })
}

/// Copies what the import did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_imported_copy_info(
    imported: Option<&hfc_imported>,
    row: Info<hfc_imported_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || imported?.0.first())
}

/// Frees the result. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_imported_free(imported: Owned<hfc_imported>) {
    free(imported);
}
