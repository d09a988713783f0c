//! A snapshot and its files, as a scan found them.

use std::collections::HashSet;
use std::sync::Arc;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::blobs::{Blob, Blobs};
use super::entry::{Content, Entry};
use super::route::Route;
use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::fs::{self, Kind, Name, Stat};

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

    /// The route of its link or else of its blob's, if that points into a layer.
    pub(crate) fn route_into_layer(&self) -> Option<&'a Route> {
        self.blob().and_then(Blob::route).or(self.route()).filter(|route| route.is_into_layer)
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

/// The size and times of some files, with each blob counted once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub size: u64,
    pub count: usize,
    pub accessed: i64,
    pub modified: i64,
}

impl Totals {
    pub fn add(&mut self, stat: &Stat) {
        let later = |old: i64, new: i64| if self.count == 0 { new } else { old.max(new) };
        *self = Self {
            size: self.size.saturating_add(stat.size),
            count: self.count + 1,
            accessed: later(self.accessed, stat.accessed),
            modified: later(self.modified, stat.modified),
        };
    }

    pub fn of<'a>(files: impl Iterator<Item = FileInfo<'a>>) -> Self {
        let (mut totals, mut targets) = (Self::default(), HashSet::new());
        // One bit for each blob. In a large repo, a set or a sort would slow the scan.
        let mut counted: Vec<u64> = Vec::new();
        for file in files {
            let is_new = match file.blob_index() {
                Some(index) => {
                    let (word, bit) = (index / 64, 1 << (index % 64));
                    counted.resize(counted.len().max(word + 1), 0);
                    let before = counted[word];
                    counted[word] |= bit;
                    before & bit == 0
                }
                None => file.route().is_none_or(|route| targets.insert(&route.target)),
            };
            if is_new {
                let stat = file.blob().map_or(file.stat(), |blob| &blob.stat);
                totals.add(&Stat { size: if file.route_into_layer().is_some() { 0 } else { stat.size }, ..*stat });
            }
        }
        totals
    }

    /// With no files, the times are the folder's.
    pub fn or_times_of(self, folder: &Path) -> Self {
        match (self.count == 0).then(|| fs::stat(folder)) {
            Some(Ok(stat)) => Self { accessed: stat.accessed, modified: stat.modified, ..self },
            _ => self,
        }
    }
}

/// One snapshot of a repo.
#[derive(Debug)]
pub struct RevisionInfo {
    pub(crate) name: String,
    pub(crate) folder: Name,
    pub(crate) refs: Vec<RefName>,
    /// Sorted by name.
    pub(crate) files: Vec<Entry>,
    /// Entries that lead to no file, sorted by name.
    pub(crate) strays: Vec<Entry>,
    pub(crate) blobs: Arc<Blobs>,
    /// Where the folder leads, if it is a link itself.
    pub(crate) route: Option<Box<Route>>,
    /// Whether the folder or `snapshots/` is a link, so that what it holds lies elsewhere.
    pub(crate) is_behind_link: bool,
    pub(crate) totals: Totals,
}

impl RevisionInfo {
    /// The snapshot's name: its commit, unless a client named it otherwise.
    pub fn commit(&self) -> &str {
        &self.name
    }

    /// `snapshots/<commit>`.
    pub fn path(&self) -> &Path {
        self.folder.as_path()
    }

    /// The refs that name it, sorted.
    pub fn refs(&self) -> &[RefName] {
        &self.refs
    }

    /// Whether it is a commit that no ref names.
    pub fn is_detached(&self) -> bool {
        self.refs.is_empty() && Commit::from_hex(&self.name).is_some()
    }

    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    pub fn size(&self) -> u64 {
        self.totals.size
    }

    /// When any of its files was last read.
    pub fn last_accessed(&self) -> SystemTime {
        fs::system_time(self.totals.accessed)
    }

    /// When any of its files was last written.
    pub fn last_modified(&self) -> SystemTime {
        fs::system_time(self.totals.modified)
    }

    /// Its files, sorted by name.
    pub fn files(&self) -> impl ExactSizeIterator<Item = FileInfo<'_>> + DoubleEndedIterator {
        self.files.iter().map(|entry| FileInfo { revision: self, entry })
    }

    /// Its files, and then the entries that lead to none.
    pub(crate) fn entries(&self) -> impl Iterator<Item = FileInfo<'_>> {
        self.files.iter().chain(&self.strays).map(|entry| FileInfo { revision: self, entry })
    }

    pub(crate) fn dangling(&self) -> impl Iterator<Item = FileInfo<'_>> {
        let strays = self.strays.iter().map(|entry| FileInfo { revision: self, entry });
        strays.filter(|stray| stray.stat().kind == Kind::Link)
    }

    pub(crate) fn entry(&self, name: &[u8]) -> Option<FileInfo<'_>> {
        let entry = [&self.files, &self.strays].into_iter().find_map(|entries| {
            entries.binary_search_by(|entry| entry.name.as_bytes().cmp(name)).ok().map(|index| &entries[index])
        })?;
        Some(FileInfo { revision: self, entry })
    }

    /// The real files that go when the folder goes.
    pub(crate) fn copies(&self) -> impl Iterator<Item = FileInfo<'_>> {
        self.files().filter(|file| file.is_copy() && !self.is_behind_link)
    }
}
