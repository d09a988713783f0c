//! Storing a file while you download it.
//!
//! For apps with their own HTTP client: begin a write, pass the bytes from the writer's offset on, or the missing
//! ranges from any number of threads, and commit. Call hfc_cache_set_ref after the last file.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for, call_for_effect, call_for_value};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::{buffer, destination, optional, parsed, repo, required};
use super::lookup::{hfc_cached_file, hfc_lookup};
use super::output::{c_path, lend};
use super::repo_type::hfc_repo_type;
use super::row::copy_rows;
use super::types::{Bytes, FilePath, Holding, Nullable, Out, OutIfWanted, OutValue, Owned, RepoId, Rows, Text};
use crate::base::error::{Error, ErrorKind, Result};
use crate::read::lookup::CachedFile;
use crate::write::begin::Begin;
use crate::write::content::Content;
use crate::write::writer::Writer;

/// Receives one file's bytes, and adds the file to the cache if they have the declared size and hash. It holds the
/// blob's lock until it is committed, discarded or freed. The calls that take it as `const` may run on many threads at
/// once. Any other call needs it alone.
pub struct hfc_writer {
    /// `None` once it is committed or discarded.
    state: Option<Begin>,
    is_cached: bool,
    /// Made when it is first asked for, since the writer then stops vouching for the file.
    partial_path: OnceLock<CString>,
}

impl From<Begin> for hfc_writer {
    fn from(begin: Begin) -> Self {
        Self { is_cached: matches!(begin, Begin::Cached(_)), state: Some(begin), partial_path: OnceLock::new() }
    }
}

fn refusal(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("cannot use the writer: {cause}"))
}

fn ended() -> Error {
    refusal("it was committed or discarded; begin again")
}

fn open_writer(handle: Option<&mut hfc_writer>) -> Result<&mut Writer> {
    match required("writer", handle)?.state.as_mut().ok_or_else(ended)? {
        Begin::Writer(writer) => Ok(writer),
        Begin::Cached(_) => Err(refusal("the file is cached already, and needs no bytes")),
    }
}

fn end(handle: Option<&mut hfc_writer>) -> Result<Begin> {
    required("writer", handle)?.state.take().ok_or_else(ended)
}

fn publish(handle: Option<&mut hfc_writer>, commit: impl FnOnce(Writer) -> Result<CachedFile>) -> Result<CachedFile> {
    match end(handle)? {
        Begin::Cached(file) => Ok(file),
        Begin::Writer(writer) => commit(*writer),
    }
}

unsafe fn content(etag: *const c_char, size: u64, xet_hash: *const c_char) -> Result<Content> {
    Ok(Content { xet_hash: optional("xet_hash", xet_hash)?, ..Content::new(parsed("etag", etag)?, size) })
}

/// Starts to store a file that you will download.
///
/// `etag` is required, and may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it:
/// as a git blob SHA-1, a plain SHA-256 or a git blob SHA-256. `xet_hash` may be NULL, and is only used to find the
/// content in the shared store. Cancelling `control` later also stops the writer.
///
/// Write the bytes from `hfc_writer_offset` on, then commit. If the repo, the shared store or a layer has the content,
/// it is linked at once and the offset equals the size, so there is nothing to download.
///
/// `HFC_BUSY`: another client was still writing the blob after the lock timeout. `HFC_NO_SPACE`: the file would not
/// fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_begin_write(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    filename: Text,
    etag: Text,
    size: u64,
    xet_hash: Nullable<Text>,
    control: Option<&hfc_control>,
    out: Out<hfc_writer>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let file = destination(repo_type, repo_id, commit, filename)?;
        cache_of(cache)?.begin_write(&file, &content(etag, size, xet_hash)?, &control_of(control))
    })
}

/// Works like `hfc_cache_begin_write`, but always needs the whole file, to replace what the cache has. Readers see the
/// old bytes until the new ones are committed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_begin_overwrite(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    commit: Text,
    filename: Text,
    etag: Text,
    size: u64,
    xet_hash: Nullable<Text>,
    control: Option<&hfc_control>,
    out: Out<hfc_writer>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let file = destination(repo_type, repo_id, commit, filename)?;
        let writer = cache_of(cache)?.begin_overwrite(&file, &content(etag, size, xet_hash)?, &control_of(control))?;
        Ok(Begin::Writer(Box::new(writer)))
    })
}

/// Works out the bytes still to download for a file: 0 if the repo or the shared store has the content, and the
/// remainder if there is a partial download. It takes no lock and writes nothing. `xet_hash` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_bytes_needed(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    etag: Text,
    size: u64,
    xet_hash: Nullable<Text>,
    out: OutValue<u64>,
    error: OutError,
) -> hfc_status {
    call_for_value(error, out, || {
        cache_of(cache)?.bytes_needed(&repo(repo_type, repo_id)?, &content(etag, size, xet_hash)?)
    })
}

/// Returns whether the content was already cached. Such a writer accepts no bytes, and committing it returns the file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_writer_is_cached(writer: Option<&hfc_writer>) -> bool {
    writer.is_some_and(|handle| handle.is_cached)
}

/// Returns where the next `hfc_writer_write` goes. When a download is resumed, it starts at the first missing byte. It
/// is 0 after a commit or a discard.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_writer_offset(writer: Option<&hfc_writer>) -> u64 {
    match writer.and_then(|handle| handle.state.as_ref()) {
        Some(Begin::Cached(file)) => file.size(),
        Some(Begin::Writer(writer)) => writer.offset(),
        None => 0,
    }
}

/// Returns the partial file, for an app that fills it itself and then calls `hfc_writer_commit_filled`. NULL when the
/// content was cached. After a pause, the next writer treats runs of about 4 KiB of zeros in it as missing.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_writer_partial_path(writer: Option<&hfc_writer>) -> Nullable<FilePath> {
    lend(writer.and_then(|handle| match &handle.state {
        Some(Begin::Writer(writer)) => Some(handle.partial_path.get_or_init(|| c_path(writer.partial_path()))),
        _ => handle.partial_path.get(),
    }))
}

/// Appends all `size` bytes. `bytes` may be NULL when `size` is 0. After any failure, free the writer.
///
/// `HFC_MISMATCH`: the file would exceed its declared size. The partial download is discarded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_write(
    writer: Option<&mut hfc_writer>,
    bytes: Bytes,
    size: usize,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let needs_nothing = size == 0 && hfc_writer_is_cached(writer.as_deref());
        if needs_nothing { Ok(()) } else { open_writer(writer)?.append(buffer(bytes, size)?) }
    })
}

/// Puts all `size` bytes at `offset`. Any number of threads may call it at once, in any order. Bytes that were already
/// written are not overwritten. `bytes` may be NULL when `size` is 0.
///
/// `HFC_MISMATCH`: the range lies past the declared size. Nothing is written, and the writer can go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_write_at(
    writer: Option<&hfc_writer>,
    offset: u64,
    bytes: Bytes,
    size: usize,
    error: OutError,
) -> hfc_status {
    call(error, || match required("writer", writer)?.state.as_ref().ok_or_else(ended)? {
        Begin::Writer(writer) => writer.write_at(offset, buffer(bytes, size)?),
        Begin::Cached(_) => Ok(()),
    })
}

/// Some bytes of a file that follow each other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_byte_range {
    /// Where they start.
    pub offset: u64,
    /// How many they are.
    pub size: u64,
}

fn missing_ranges(writer: Option<&hfc_writer>) -> Vec<std::ops::Range<u64>> {
    match writer.and_then(|handle| handle.state.as_ref()) {
        Some(Begin::Writer(writer)) => writer.missing_ranges(),
        _ => Vec::new(),
    }
}

/// Copies the ranges that are still needed, in order of offset. Written ranges survive a pause or a crash. Writes
/// change the list, so copy all of it before you write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_copy_missing_ranges(
    writer: Option<&hfc_writer>,
    first: usize,
    rows: Rows<hfc_byte_range>,
    count: usize,
    row_size: usize,
) -> usize {
    let row = |range: std::ops::Range<u64>| hfc_byte_range { offset: range.start, size: range.end - range.start };
    copy_rows(rows, count, row_size, || Some(missing_ranges(writer).into_iter().skip(first).map(row)))
}

/// Discards the bytes so far and starts again from 0. Use it when a server ignores `Range`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_restart(writer: Option<&mut hfc_writer>, error: OutError) -> hfc_status {
    call(error, || open_writer(writer)?.restart())
}

/// Checks the size and the hash, syncs, and publishes the file. Whatever the result, the writer has ended and only
/// needs freeing.
///
/// `HFC_MISMATCH`: nothing is published. Too few bytes leave the partial to be resumed, and wrong bytes discard it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_commit(
    writer: Option<&mut hfc_writer>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || publish(writer, |writer| writer.commit(&control_of(control))))
}

/// Works like `hfc_writer_commit`, when the app wrote to `hfc_writer_partial_path` itself, or moved a file there. The
/// app must have finished with that file. It is read back and hashed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_commit_filled(
    writer: Option<&mut hfc_writer>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || publish(writer, |writer| writer.commit_filled(&control_of(control))))
}

/// Ends the write and removes the partial download. Content that was cached stays. The writer still needs freeing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_discard(writer: Option<&mut hfc_writer>, error: OutError) -> hfc_status {
    call(error, || match end(writer)? {
        Begin::Cached(_) => Ok(()),
        Begin::Writer(writer) => writer.discard(),
    })
}

/// Frees the writer. If it was not committed or discarded, its partial download is kept for the next writer to resume.
/// NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_writer_free(writer: Owned<hfc_writer>) {
    free(writer);
}
