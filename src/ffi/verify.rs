//! Verifying files.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{or_default, path, repo, required, revision_or_main};
use super::output::{Strings, Table};
use super::repo_type::hfc_repo_type;
use super::row::copy_rows;
use super::scan_rows::hfc_warning;
use super::tree::hfc_tree;
use super::types::{FilePath, FolderPath, Nullable, Out, Owned, RepoId, RevisionOrMain, Rows, Shortcut, Text, kind};
use crate::change::mend::verify::{Check, CheckState, Verification, VerifyOptions};

/// The result of verifying a file.
pub type hfc_check_state = u32;
/// The content matches every known hash and size, and at least one hash is known.
pub const HFC_CHECK_GOOD: hfc_check_state = 0;
/// The content does not match a known hash or size.
pub const HFC_CHECK_CORRUPT: hfc_check_state = 1;
/// The snapshot has a link for the file, but its content is gone.
pub const HFC_CHECK_MISSING: hfc_check_state = 2;
/// No hash is known for it, or it cannot be read.
pub const HFC_CHECK_UNVERIFIABLE: hfc_check_state = 3;
/// The tree lists the file, but it was never downloaded. This is not damage.
pub const HFC_CHECK_NOT_DOWNLOADED: hfc_check_state = 4;

codes!(CheckStates: CheckState as hfc_check_state, "check state" {
    Good = HFC_CHECK_GOOD,
    Corrupt = HFC_CHECK_CORRUPT,
    Missing = HFC_CHECK_MISSING,
    Unverifiable = HFC_CHECK_UNVERIFIABLE,
    NotDownloaded = HFC_CHECK_NOT_DOWNLOADED,
});

/// The result for one verified file.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_check {
    /// The file.
    pub path: FilePath,
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    pub name: Text,
    /// The repo that it is in, or NULL.
    pub repo_id: Nullable<RepoId>,
    /// The revision that it is in, or NULL.
    pub commit: Nullable<Text>,
    /// For a corrupt file, the hash or size that it should have. Otherwise NULL.
    pub expected: Nullable<Text>,
    /// For a corrupt file, the hash or size that it has. Otherwise NULL.
    pub actual: Nullable<Text>,
    /// The cause, to show to the user. Empty for a good file.
    pub detail: Text,
    /// Its size in bytes.
    pub size: u64,
    /// The type of its repo.
    pub repo_type: hfc_repo_type,
    /// What was found.
    pub state: hfc_check_state,
    /// Whether there is a tree, and the tree lacks this file.
    pub is_unlisted: bool,
}

fn row(check: &Check, strings: &mut Strings) -> hfc_check {
    let (repo_type, repo_id) = strings.repo(check.repo.as_ref());
    hfc_check {
        path: strings.path(&check.path),
        name: strings.path(&check.name),
        repo_id,
        commit: strings.optional(check.commit.as_ref()),
        expected: strings.optional(check.expected.as_ref()),
        actual: strings.optional(check.actual.as_ref()),
        detail: strings.text(&check.detail),
        size: check.size,
        repo_type,
        state: CheckStates::encode(check.state),
        is_unlisted: check.is_unlisted,
    }
}

/// What to verify.
#[derive(Default)]
pub struct hfc_verify_options(VerifyOptions);

impl kind::Options for hfc_verify_options {}

/// What verifying found.
pub struct hfc_verification {
    verification: Verification,
    checks: Table<hfc_check>,
    warnings: Table<hfc_warning>,
}

impl kind::Value for hfc_verification {}

impl From<Verification> for hfc_verification {
    fn from(verification: Verification) -> Self {
        let (checks, warnings) =
            (Table::new(verification.checks(), row), Table::new(verification.warnings(), hfc_warning::new));
        Self { verification, checks, warnings }
    }
}

/// Creates the default options: the whole cache.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verify_options_new() -> Owned<hfc_verify_options> {
    owned(hfc_verify_options::default())
}

/// Verifies one repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verify_options_set_repo(
    options: Option<&mut hfc_verify_options>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.repo(repo(repo_type, repo_id)?);
        Ok(())
    })
}

/// Verifies one revision of the repo. NULL is "main".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verify_options_set_revision(
    options: Option<&mut hfc_verify_options>,
    revision: RevisionOrMain,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.revision(revision_or_main(revision)?);
        Ok(())
    })
}

/// Compares the revision or the folder with a copy of this file list, instead of the cached one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verify_options_set_tree(
    options: Option<&mut hfc_verify_options>,
    tree: Option<&hfc_tree>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.tree(required("tree", tree)?.tree.clone());
        Ok(())
    })
}

/// Verifies a plain folder in place of the cache: against the given tree, or else against what
/// `hf download --local-dir` recorded in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verify_options_set_folder(
    options: Option<&mut hfc_verify_options>,
    folder: FolderPath,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.folder(path("folder", folder)?);
        Ok(())
    })
}

/// Also lists the files that are in the tree but not in the snapshot, as `HFC_CHECK_NOT_DOWNLOADED`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verify_options_set_list_not_downloaded(options: Option<&mut hfc_verify_options>, on: bool) {
    if let Some(options) = options {
        options.0.list_not_downloaded(on);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verify_options_free(options: Owned<hfc_verify_options>) {
    free(options);
}

/// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
///
/// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an error.
///
/// `HFC_NOT_FOUND`: the repo or the revision is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_verify(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_verify_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_verification>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.verify(&or_default(options.map(|options| &options.0)), &control_of(control))
    })
}

/// Returns whether no file is corrupt or missing.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verification_is_intact(verification: Option<&hfc_verification>) -> bool {
    verification.is_some_and(|handle| handle.verification.is_intact())
}

/// Returns the bytes that were hashed. Each blob is read once, however many files link it.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verification_bytes_read(verification: Option<&hfc_verification>) -> u64 {
    verification.map_or(0, |handle| handle.verification.bytes_read())
}

/// Returns how many files have this result.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verification_state_count(
    verification: Option<&hfc_verification>,
    state: hfc_check_state,
) -> Shortcut<usize> {
    verification.zip(CheckStates::decode(state).ok()).map_or(0, |(handle, state)| handle.verification.count(state))
}

/// Returns how many checks there are.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_verification_check_count(verification: Option<&hfc_verification>) -> Shortcut<usize> {
    verification.map_or(0, |handle| handle.checks.rows.len())
}

/// Copies the checks: one for each file of each revision, then one for each blob or shared file that no revision uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verification_copy_checks(
    verification: Option<&hfc_verification>,
    first: usize,
    rows: Rows<hfc_check>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || verification.map(|handle| handle.checks.starting_at(first)))
}

/// Copies the warnings, as in a scan. They include folders that could not be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verification_copy_warnings(
    verification: Option<&hfc_verification>,
    first: usize,
    rows: Rows<hfc_warning>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || verification.map(|handle| handle.warnings.starting_at(first)))
}

/// Frees the verification. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_verification_free(verification: Owned<hfc_verification>) {
    free(verification);
}
