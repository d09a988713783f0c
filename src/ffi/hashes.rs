//! Hashing any file.

use std::ffi::{CString, c_char};

use super::call::call_for;
use super::control::{control_of, hfc_control};
use super::error::{hfc_error, hfc_status};
use super::guard::free;
use super::input::path;
use super::output::{c_text, lend};
use crate::fs::hashing::{FileHashes, hash_file};

/// The size of a file, and the hashes that the Hub uses for it.
pub struct hfc_hashes {
    size: u64,
    git_sha1: CString,
    sha256: CString,
    xet_hash: CString,
}

impl From<FileHashes> for hfc_hashes {
    fn from(FileHashes { size, git_sha1, sha256, xet_hash }: FileHashes) -> Self {
        Self {
            size,
            git_sha1: c_text(git_sha1.as_str()),
            sha256: c_text(sha256.as_str()),
            xet_hash: c_text(xet_hash.as_str()),
        }
    }
}

/// Hashes any file, in or out of a cache, in one pass. Free `*out` with `hfc_hashes_free`.
///
/// `HFC_NOT_FOUND`: there is no such file. `HFC_BUSY`: it changed while it was read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hashes_compute(
    file: *const c_char,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_hashes,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || hash_file(path("file", file)?, &control_of(control)))
}

/// Returns the size in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_size(hashes: Option<&hfc_hashes>) -> u64 {
    hashes.map_or(0, |handle| handle.size)
}

/// Returns the git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_git_sha1(hashes: Option<&hfc_hashes>) -> *const c_char {
    lend(hashes.map(|handle| &handle.git_sha1))
}

/// Returns the plain SHA-256, which is the etag of a large (LFS) file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_sha256(hashes: Option<&hfc_hashes>) -> *const c_char {
    lend(hashes.map(|handle| &handle.sha256))
}

/// Returns the Xet hash, which is the file's name in the shared store.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_xet_hash(hashes: Option<&hfc_hashes>) -> *const c_char {
    lend(hashes.map(|handle| &handle.xet_hash))
}

/// Frees the hashes. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hashes_free(hashes: *mut hfc_hashes) {
    free(hashes);
}
