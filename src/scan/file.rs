//! One entry of a snapshot.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::route::Route;
use super::{Blob, RevisionInfo};
use crate::fs::{self, Kind, Name, Stat};
use crate::{Etag, RepoPath, XetHash, layout};

#[derive(Debug)]
pub(crate) struct Entry {
    /// The path inside the snapshot.
    pub name: Name,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    /// Listed, and not examined yet or gone since.
    Listed(Kind),
    /// The layout's own link, to the repo's blob of this index.
    Blob(usize),
    /// No link: a real file, or a pipe or the like.
    Copy(Box<Stat>),
    Odd(Box<OddLink>),
}

#[derive(Debug)]
pub(crate) struct OddLink {
    pub route: Route,
    /// Of where it leads. Its kind is `Link` when that is nowhere, and `Other` when that cannot be read.
    pub stat: Stat,
    /// The repo's own blob that it passes through or, if it leads nowhere, the one that a repair would point it at.
    pub blob: Option<usize>,
}

/// A file in a snapshot.
#[derive(Clone, Copy)]
pub struct FileInfo<'a> {
    pub(crate) revision: &'a RevisionInfo,
    pub(crate) entry: &'a Entry,
}

impl std::fmt::Debug for FileInfo<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FileInfo").field("name", &self.name()).field("size", &self.size()).finish()
    }
}

impl<'a> FileInfo<'a> {
    /// The file's path in the repo, with `/` between its parts.
    pub fn name(&self) -> &'a Path {
        self.entry.name.as_path()
    }

    /// The path under `snapshots/`: the one to open.
    pub fn path(&self) -> PathBuf {
        layout::join(self.revision.path(), &[self.name()])
    }

    /// What the path links to, or the path itself for a copy.
    pub fn blob_path(&self) -> PathBuf {
        let (folder, name) = self.blob_location();
        layout::join(folder.as_path(), &[name.as_path()])
    }

    /// The blob's name. A copy has none.
    pub fn etag(&self) -> Option<Etag> {
        match (self.blob(), self.route()) {
            (Some(blob), _) => blob.etag(),
            (None, route) => layout::etag_of_path(route?.target.as_path()),
        }
    }

    /// Its name in the shared store, if it is there.
    pub fn xet_hash(&self) -> Option<&'a XetHash> {
        self.route().and_then(|route| route.shared.as_ref()).or_else(|| self.blob()?.shared())
    }

    /// Whether it is a real file in the snapshot, and no link.
    pub fn is_copy(&self) -> bool {
        matches!(self.entry.content, Content::Copy(_))
    }

    /// The size of the content in bytes.
    pub fn size(&self) -> u64 {
        if self.stat().is_file() { self.stat().size } else { 0 }
    }

    /// When the content was last read, as far as the file system records that.
    pub fn last_accessed(&self) -> SystemTime {
        fs::system_time(self.stat().accessed)
    }

    /// When the content was last written.
    pub fn last_modified(&self) -> SystemTime {
        fs::system_time(self.stat().modified)
    }

    pub(crate) fn repo_path(&self) -> Option<RepoPath> {
        RepoPath::listed(self.entry.name.as_bytes()).ok()
    }

    /// The blob's path as a folder and a name. An odd link's name is absolute.
    pub(crate) fn blob_location(&self) -> (&'a Name, &'a Name) {
        let blobs = &self.revision.blobs;
        match &self.entry.content {
            Content::Blob(index) => (&blobs.folder, &blobs.list[*index].name),
            Content::Odd(link) => (&self.revision.folder, &link.route.target),
            _ => (&self.revision.folder, &self.entry.name),
        }
    }

    pub(crate) fn stat(&self) -> &'a Stat {
        match &self.entry.content {
            Content::Listed(_) => &Stat::NOTHING,
            Content::Blob(index) => &self.revision.blobs.list[*index].stat,
            Content::Copy(stat) => stat,
            Content::Odd(link) => &link.stat,
        }
    }

    pub(crate) fn blob_index(&self) -> Option<usize> {
        match &self.entry.content {
            Content::Blob(index) => Some(*index),
            Content::Odd(link) => link.blob,
            _ => None,
        }
    }

    pub(crate) fn blob(&self) -> Option<&'a Blob> {
        Some(&self.revision.blobs.list[self.blob_index()?])
    }

    pub(crate) fn route(&self) -> Option<&'a Route> {
        if let Content::Odd(link) = &self.entry.content { Some(&link.route) } else { None }
    }

    /// The one path that stands for these bytes, whichever way they are reached.
    pub(crate) fn content_path(&self, layout: &layout::Layout) -> PathBuf {
        match (self.xet_hash(), self.blob()) {
            (Some(hash), _) => layout.shared_file(hash),
            (None, Some(blob)) => self.revision.blobs.path(blob),
            (None, None) => self.blob_path(),
        }
    }
}
