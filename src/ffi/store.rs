//! Storing whole files, refs and markers.

use std::ffi::{c_char, c_void};

use super::cache::{cache_of, hfc_cache};
use super::call::{call, call_for, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::{hfc_error, hfc_status};
use super::guard::free;
use super::input::{buffer, destination, optional, parsed, path, repo};
use super::lookup::hfc_lookup;
use super::repo_type::hfc_repo_type;
use crate::{Hold, Transfer};

/// What becomes of a file that is stored: one of `HFC_TRANSFER_*`.
pub type hfc_transfer = u32;
/// It stays as it is.
pub const HFC_TRANSFER_COPY: hfc_transfer = 0;
/// It is gone once it is stored, and stays on failure. On the cache's own disk, no byte is copied.
pub const HFC_TRANSFER_MOVE: hfc_transfer = 1;

codes!(Transfers: Transfer as hfc_transfer, "transfer" {
    Copy = HFC_TRANSFER_COPY,
    Move = HFC_TRANSFER_MOVE,
});

/// While it lives, this library's deleters and menders leave a repo alone, in every process.
pub struct hfc_hold {
    _hold: Hold,
}

impl From<Hold> for hfc_hold {
    fn from(hold: Hold) -> Self {
        Self { _hold: hold }
    }
}

/// Stores bytes from memory. `out` may be NULL; if not, free `*out` with `hfc_lookup_free`.
///
/// `etag` may be NULL: it is then the SHA-256 from 1 MiB on, and the git SHA-1 below that. Only files named by SHA-256
/// enter the shared store. `bytes` may be NULL when `size` is 0.
///
/// A blob of that etag which the cache has is checked too, and replaced if it is damaged.
///
/// `HFC_MISMATCH`: the bytes do not have the etag; nothing is published. `HFC_BUSY` as for `hfc_cache_begin_write`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_store_bytes(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    commit: *const c_char,
    filename: *const c_char,
    etag: *const c_char,
    bytes: *const c_void,
    size: usize,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_lookup,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (file, etag) = (destination(repo_type, repo_id, commit, filename)?, optional("etag", etag)?);
        cache_of(cache)?.store_bytes(&file, etag.as_ref(), buffer(bytes, size)?, &control_of(control))
    })
}

/// Stores the finished file at `source`, as `hfc_cache_store_bytes` does. `etag` and `out` may be NULL, though an etag
/// saves one pass over the file.
///
/// `HFC_NOT_FOUND`: there is no such file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_store_file(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    commit: *const c_char,
    filename: *const c_char,
    etag: *const c_char,
    source: *const c_char,
    transfer: hfc_transfer,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_lookup,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (file, etag) = (destination(repo_type, repo_id, commit, filename)?, optional("etag", etag)?);
        cache_of(cache)?.store_file(
            &file,
            etag.as_ref(),
            path("source", source)?,
            Transfers::decode(transfer)?,
            &control_of(control),
        )
    })
}

/// Points a ref at a commit. `name` may be NULL for "main". Do this last, once the files are in.
///
/// `HFC_NOT_FOUND`: no file of the commit is stored or marked absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_set_ref(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    name: *const c_char,
    commit: *const c_char,
    control: Option<&hfc_control>,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        let (name, commit) = (optional("name", name)?.unwrap_or_default(), parsed("commit", commit)?);
        cache_of(cache)?.set_ref(&repo(repo_type, repo_id)?, &name, &commit, &control_of(control))
    })
}

/// Records that the Hub has no such file at this commit. Clients will not ask again, so be sure.
///
/// `HFC_ALREADY_EXISTS`: the file is cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_mark_absent(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    commit: *const c_char,
    filename: *const c_char,
    control: Option<&hfc_control>,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || {
        cache_of(cache)?.mark_absent(&destination(repo_type, repo_id, commit, filename)?, &control_of(control))
    })
}

/// Writes `CACHEDIR.TAG`, which tells backup tools to skip the cache. Storing into a new repo does this too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_write_cachedir_tag(
    cache: Option<&hfc_cache>,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || cache_of(cache)?.write_cachedir_tag())
}

/// Keeps this library's deleters out of a repo, until `*out` is freed with `hfc_hold_free`.
///
/// Each write takes a hold itself. Take one around several writes and the `hfc_cache_set_ref` that ends them, so that a
/// prune does not take the revision for a detached one meanwhile.
///
/// `HFC_BUSY`: a deleter was still at work after the lock timeout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_hold(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    control: Option<&hfc_control>,
    out: *mut *mut hfc_hold,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.hold(&repo(repo_type, repo_id)?, &control_of(control)))
}

/// Releases the hold. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hold_free(hold: *mut hfc_hold) {
    free(hold);
}
