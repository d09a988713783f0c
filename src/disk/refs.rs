//! Reading refs.

use std::io::{self};

use super::layout::RepoFolder;
use crate::base::encoding;
use crate::base::error::{Context, Result};
use crate::base::limits::MAX_REF_BYTES;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::fs;

/// What a ref file holds.
pub(crate) struct RefContent {
    pub commit: Commit,
    /// Whether it is the bare commit, which is all that Python can read.
    pub is_tidy: bool,
}

/// `None` when the file holds anything but one commit.
pub(crate) fn read(place: fs::Place) -> io::Result<Option<RefContent>> {
    let mut buffer = [0; MAX_REF_BYTES + 1];
    let Some(bytes) = fs::read_small(place, &mut buffer)? else { return Ok(None) };
    let commit = Commit::from_hex(encoding::text(bytes).trim());
    Ok(commit.map(|commit| RefContent { is_tidy: commit.as_str().as_bytes() == bytes, commit }))
}

pub(crate) fn read_at(path: &std::path::Path) -> Result<Option<RefContent>> {
    Ok(fs::if_present(read(fs::Place::At(path))).at("read", path)?.flatten())
}

/// Whether a ref file holds nothing, as a full disk or a power cut leaves it. Any other content may mean something.
pub(crate) fn is_blank(path: &std::path::Path) -> Result<bool> {
    let is_nothing = |bytes: Vec<u8>| encoding::text(&bytes).chars().all(|next| next == '\0' || next.is_whitespace());
    let is_small_file = fs::find(path)?.is_some_and(|stat| stat.is_file() && stat.size <= MAX_REF_BYTES as u64);
    Ok(is_small_file && fs::read_bounded(path, MAX_REF_BYTES as u64)?.is_some_and(is_nothing))
}

pub(crate) fn commit_of(folder: &RepoFolder, repo: &Repo, revision: &Revision) -> Result<Option<Commit>> {
    match (revision.commit_in(repo), revision.ref_name()) {
        (None, Some(name)) => Ok(read_at(&folder.ref_file(name))?.map(|content| content.commit)),
        (commit, _) => Ok(commit.cloned()),
    }
}

/// Dates a ref file, since its time tells which of two refs is the newer. Some file systems allow that to nobody.
pub(crate) fn set_time(path: &std::path::Path, time: std::time::SystemTime) {
    let _ = std::fs::File::options().write(true).open(path).and_then(|file| file.set_modified(time));
}
