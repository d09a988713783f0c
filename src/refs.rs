//! Reading refs.

use std::fs::File;
use std::io::{self, Read};

use crate::error::Context;
use crate::layout::RepoFolder;
use crate::limits::MAX_REF_BYTES;
use crate::{Cache, Commit, Pin, PinSource, RefInfo, RefName, Repo, Result, Revision, fs, scan};

/// What a ref file holds.
pub(crate) struct RefContent {
    pub commit: Commit,
    /// Whether it is the bare commit, which is all that Python can read.
    pub is_tidy: bool,
}

/// `None` when the file holds anything but one commit.
pub(crate) fn read(mut file: File) -> io::Result<Option<RefContent>> {
    // One read gives all of so small a file, and saves a lookup a system call.
    let mut buffer = [0; MAX_REF_BYTES + 1];
    let bytes = match file.read(&mut buffer) {
        Ok(length) if length <= MAX_REF_BYTES => &buffer[..length],
        Err(error) if !matches!(error.kind(), io::ErrorKind::IsADirectory | io::ErrorKind::WouldBlock) => {
            return Err(error);
        }
        _ => return Ok(None),
    };
    let commit = Commit::from_hex(fs::text(bytes).trim());
    Ok(commit.map(|commit| RefContent { is_tidy: commit.as_str().as_bytes() == bytes, commit }))
}

pub(crate) fn read_at(path: &std::path::Path) -> Result<Option<RefContent>> {
    match fs::open_without_blocking(path) {
        Err(error) if fs::is_missing(&error) || error.kind() == io::ErrorKind::IsADirectory => Ok(None),
        opened => opened.and_then(read).at("read", path),
    }
}

/// Whether a ref file holds nothing, as a full disk or a power cut leaves it. Any other content may mean something.
pub(crate) fn is_blank(path: &std::path::Path) -> bool {
    let is_nothing = |bytes: Vec<u8>| fs::text(&bytes).chars().all(|next| next == '\0' || next.is_whitespace());
    fs::read_bounded(path, MAX_REF_BYTES as u64).is_ok_and(|bytes| bytes.is_some_and(is_nothing))
}

pub(crate) fn commit_of(folder: &RepoFolder, repo: &Repo, revision: &Revision) -> Result<Option<Commit>> {
    match (revision.commit_in(repo), revision.ref_name()) {
        (None, Some(name)) => Ok(read_at(&folder.ref_file(name))?.map(|content| content.commit)),
        (commit, _) => Ok(commit.cloned()),
    }
}

impl Cache {
    /// The commit that a ref names. `None` when the ref is not cached or is damaged.
    pub fn read_ref(&self, repo: &Repo, name: &RefName) -> Result<Option<Commit>> {
        commit_of(&self.folder_to_read(repo)?, repo, &name.clone().into())
    }

    /// The repo's readable refs, sorted by name.
    pub fn list_refs(&self, repo: &Repo) -> Result<Vec<RefInfo>> {
        scan::list_refs(&self.folder_to_read(repo)?)
    }

    /// Resolves a revision once, from the cache alone. `None` when its ref is not cached.
    pub fn pin(&self, repo: &Repo, revision: &Revision) -> Result<Option<Pin>> {
        if let Some(known) = Pin::known(repo, revision) {
            return Ok(Some(known));
        }
        let commit = commit_of(&self.folder_to_read(repo)?, repo, revision)?;
        Ok(commit.map(|commit| Pin::new(repo, revision, commit, PinSource::Cache)))
    }
}
