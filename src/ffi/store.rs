//! Storing whole files.
//!
//! Store each file under its commit, then call hfc_cache_set_ref. Until a ref points at the commit, a lookup of "main"
//! does not find the files, and a prune may remove them.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::{buffer, destination, optional, parsed, path, repo};
use super::lookup::{hfc_cached_file, hfc_lookup};
use super::repo_type::hfc_repo_type;
use super::types::{Bytes, FilePath, Holding, Nullable, Out, OutIfWanted, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::write::hold::Hold;
use crate::write::whole_file::Transfer;

/// What happens to the source of a file that is stored.
pub type hfc_transfer = u32;
/// The source is left unchanged.
pub const HFC_TRANSFER_COPY: hfc_transfer = 0;
/// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
pub const HFC_TRANSFER_MOVE: hfc_transfer = 1;

codes!(Transfers: Transfer as hfc_transfer, "transfer" {
    Copy = HFC_TRANSFER_COPY,
    Move = HFC_TRANSFER_MOVE,
});

/// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is freed.
pub struct hfc_hold {
    _hold: Hold,
}

impl kind::Guard for hfc_hold {}

impl From<Hold> for hfc_hold {
    fn from(hold: Hold) -> Self {
        Self { _hold: hold }
    }
}

/// Stores a file from memory.
///
/// `commit` has 40 or 64 hex digits. `filename` is the file's path in the repo. `bytes` may be NULL when `size` is 0.
/// No ref changes: call `hfc_cache_set_ref` afterwards.
///
/// `etag` may be NULL. It is then the SHA-256 for a file of 1 MiB or more, and the git blob hash for a smaller one.
/// Only a file whose etag is a plain SHA-256 enters the shared store. If the cache already has a blob with that etag,
/// it is checked, and replaced if it is damaged.
///
/// `HFC_MISMATCH`: the bytes do not match the etag, and nothing is stored. `HFC_BUSY`: see `hfc_cache_begin_write`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_store_bytes(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    filename: Text,
    etag: Nullable<Text>,
    bytes: Bytes,
    size: usize,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (file, etag) = (destination(repo_type, repo_id, commit, filename)?, optional("etag", etag)?);
        cache_of(cache)?.store_bytes(&file, etag.as_ref(), buffer(bytes, size)?, &control_of(control))
    })
}

/// Stores the finished file at `source`, as `hfc_cache_store_bytes` does. `etag` may be NULL, though an etag saves one
/// pass over the file.
///
/// `HFC_NOT_FOUND`: there is no such file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_store_file(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    filename: Text,
    etag: Nullable<Text>,
    source: FilePath,
    transfer: hfc_transfer,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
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

/// Points a ref at a commit. `name` may be NULL for "main". Call it last, after the files are stored.
///
/// `HFC_NOT_FOUND`: no file of the commit is stored or marked absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_set_ref(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    name: RevisionOrMain,
    commit: Text,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let (name, commit) = (optional("name", name)?.unwrap_or_default(), parsed("commit", commit)?);
        cache_of(cache)?.set_ref(&repo(repo_type, repo_id)?, &name, &commit, &control_of(control))
    })
}

/// Records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call this only
/// when the Hub itself said so.
///
/// `HFC_ALREADY_EXISTS`: the file is cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_mark_absent(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    filename: Text,
    control: Option<&hfc_control>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        cache_of(cache)?.mark_absent(&destination(repo_type, repo_id, commit, filename)?, &control_of(control))
    })
}

/// Protects a repo from removal until the hold ends.
///
/// Each write takes a hold itself. Take your own around several writes and the final `hfc_cache_set_ref`: until the ref
/// is set the revision is detached, and a prune would remove it.
///
/// `HFC_BUSY`: a removal was still running after the lock timeout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_hold(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    control: Option<&hfc_control>,
    out: Out<hfc_hold>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.hold(&repo(repo_type, repo_id)?, &control_of(control)))
}

/// Releases the hold. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hold_free(hold: Owned<hfc_hold>) {
    free(hold);
}
