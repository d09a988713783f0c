//! Hashing files.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use super::entry::Stat;
use super::platform::{read_exact_at, restore_access_time, stat, stat_open};
use super::read::open_unnoticed;
use crate::base::control::Control;
use crate::base::digest::{BATCH, Digests, Hasher, Wanted};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Etag, XetHash};

const CACHE_LINE: usize = 64;

/// Hands the first `size` bytes of `file` to `consume`.
pub(crate) fn each_batch(file: &File, path: &Path, size: u64, consume: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    each_batch_in(file, path, 0..size, BATCH, consume)
}

pub(crate) fn each_batch_in(
    file: &File,
    path: &Path,
    mut range: Range<u64>,
    batch_size: usize,
    mut consume: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let next_length = |range: &Range<u64>| range.end.saturating_sub(range.start).min(batch_size as u64) as usize;
    // On some AMD processors, the kernel copies four times slower to just past a page's start, where `malloc` points.
    let mut space = vec![0; next_length(&range) + CACHE_LINE];
    let start = space.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    let buffer = &mut space[start..];
    while !range.is_empty() {
        let batch = &mut buffer[..next_length(&range)];
        match read_exact_at(file, batch, range.start) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Err(changed(path)),
            read => read.at("read", path)?,
        }
        consume(batch)?;
        range.start += batch.len() as u64;
    }
    Ok(())
}

fn changed(path: &Path) -> Error {
    Error::cannot(ErrorKind::Busy, "read", path, "another program is changing it; try again when that one is done")
}

pub(crate) fn require_unchanged(file: &File, path: &Path, before: &Stat) -> Result<()> {
    if stat_open(file).at("read", path)?.is_unchanged_from(before) { Ok(()) } else { Err(changed(path)) }
}

/// A file's hashes, and the state in which it had them.
#[derive(Clone, Debug)]
pub(crate) struct Hashed {
    pub digests: Digests,
    pub stat: Stat,
}

/// Hashes a file without making it look recently used.
pub(crate) fn digest(
    path: &Path,
    wanted: Wanted,
    threads: usize,
    advance: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<Hashed> {
    let (file, stat) = open_unnoticed(path).at("read", path)?;
    let mut hasher = Hasher::new(wanted, stat.size, threads);
    let read = hasher.read(&file, path, if wanted == Wanted::default() { 0 } else { stat.size }, advance);
    restore_access_time(&file, &stat);
    read?;
    require_unchanged(&file, path, &stat)?;
    Ok(Hashed { digests: hasher.finish(), stat })
}

/// Like [`digest`], for a file that goes by `names`. Before any of them counts as wrong, every hash is tried.
pub(crate) fn digest_named(
    path: &Path,
    wanted: Wanted,
    names: &[Etag],
    threads: usize,
    advance: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<Hashed> {
    let hashed = digest(path, names.iter().map(Wanted::to_check).fold(wanted, Wanted::and), threads, advance)?;
    if names.iter().all(|name| hashed.digests.contradicting(name).is_none()) {
        return Ok(hashed);
    }
    digest(path, Wanted::ALL, threads, &mut |_| advance(0))
}

/// Whether `etag` is a name of the file's bytes.
pub(crate) fn has_etag(path: &Path, etag: &Etag, advance: &mut dyn FnMut(u64) -> Result<()>) -> Result<bool> {
    Ok(digest_named(path, Wanted::NONE, std::slice::from_ref(etag), 1, advance)?.digests.confirms(etag))
}

/// Every name that the Hub has for some content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileHashes {
    /// The size in bytes.
    pub size: u64,
    /// The etag of a file that git holds itself, in a repo whose commits have 40 digits.
    pub git_sha1: Etag,
    /// The etag of a large file.
    pub sha256: Etag,
    /// Its name in the shared store.
    pub xet_hash: XetHash,
}

/// Computes the hashes of any file, in or out of a cache.
pub fn hash_file(path: impl AsRef<Path>, control: &Control) -> Result<FileHashes> {
    let path = path.as_ref();
    let mut advance = control.counter(stat(path).at("read", path)?.size);
    match digest(path, Wanted { git: true, xet: true, ..Wanted::SHA256 }, 2, &mut advance)? {
        Hashed { digests: Digests { git: Some(git_sha1), sha256: Some(sha256), xet: Some(xet_hash), .. }, stat } => {
            Ok(FileHashes { size: stat.size, git_sha1, sha256, xet_hash })
        }
        _ => Err(Error::cannot(ErrorKind::Internal, "hash", path, "a hash was not computed")),
    }
}

impl Hasher {
    /// Hashes the first `size` bytes of `file`.
    pub fn read(
        &mut self,
        file: &File,
        path: &Path,
        size: u64,
        advance: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        each_batch(file, path, size, |batch| {
            self.update(batch);
            advance(batch.len() as u64)
        })
    }
}
