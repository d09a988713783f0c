//! Hashing any file.

use std::ffi::CString;

use super::call::{OutError, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::path;
use super::output::{c_text, lend};
use super::row::copy_row;
use super::types::{FilePath, Info, Out, Owned, Shortcut, Text, kind};
use crate::fs::hashing::{FileHashes, hash_file};

/// The size of a file, and the hashes that the Hub uses for it.
pub struct hfc_hashes {
    size: u64,
    git_sha1: CString,
    sha256: CString,
    xet_hash: CString,
}

impl kind::Value for hfc_hashes {}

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

/// Hashes any file, in or out of a cache, in one pass.
///
/// `HFC_NOT_FOUND`: there is no such file. `HFC_BUSY`: it changed while it was read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hashes_compute(
    file: FilePath,
    control: Option<&hfc_control>,
    out: Out<hfc_hashes>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || hash_file(path("file", file)?, &control_of(control)))
}

/// Returns the size in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_size(hashes: Option<&hfc_hashes>) -> Shortcut<u64> {
    hashes.map_or(0, |handle| handle.size)
}

/// A file's size and hashes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_hashes_info {
    /// The size in bytes.
    pub size: u64,
    /// The git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
    pub git_sha1: Text,
    /// The plain SHA-256, which is the etag of a large (LFS) file.
    pub sha256: Text,
    /// The Xet hash, which is the file's name in the shared store.
    pub xet_hash: Text,
}

/// Copies the size and all the hashes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hashes_copy_info(
    hashes: Option<&hfc_hashes>,
    row: Info<hfc_hashes_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let hfc_hashes { size, git_sha1, sha256, xet_hash } = hashes?;
        Some(hfc_hashes_info {
            size: *size,
            git_sha1: git_sha1.as_ptr(),
            sha256: sha256.as_ptr(),
            xet_hash: xet_hash.as_ptr(),
        })
    })
}

/// Returns the plain SHA-256, which is the etag of a large (LFS) file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hashes_sha256(hashes: Option<&hfc_hashes>) -> Shortcut<Text> {
    lend(hashes.map(|handle| &handle.sha256))
}

/// Frees the hashes. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hashes_free(hashes: Owned<hfc_hashes>) {
    free(hashes);
}
