//! Repos, revisions and refs as a scan found them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::FileInfo;
use super::blobs::Blobs;
use super::file::Entry;
use super::route::Route;
use crate::fs::{self, Kind, Name, Stat};
use crate::layout::RepoFolder;
use crate::{Commit, RefName, Repo, XetHash};

/// A ref, and the commit that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RefInfo {
    /// The name, such as `main` or `refs/pr/1`.
    pub name: RefName,
    /// The commit. Its snapshot may be missing.
    pub commit: Commit,
    /// Whether the file holds the bare commit, which is all that Python can read.
    pub(crate) is_tidy: bool,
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
                totals.add(file.blob().map_or(file.stat(), |blob| &blob.stat));
            }
        }
        totals
    }

    /// With no file to go by, the times are the folder's.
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

/// One repo in the cache.
#[derive(Debug)]
pub struct RepoInfo {
    repo: Repo,
    pub(crate) folder: RepoFolder,
    pub(crate) revisions: Vec<RevisionInfo>,
    pub(crate) refs: Vec<RefInfo>,
    pub(crate) blobs: Arc<Blobs>,
    /// Snapshots whose removal was interrupted.
    pub(crate) trash: Vec<RevisionInfo>,
    /// Shared files that such a removal was about to release.
    pub(crate) trashed_links: Vec<XetHash>,
    /// The refs that it took, with the commits that they named.
    pub(crate) trashed_refs: Vec<(String, Commit)>,
    pub(crate) has_trash: bool,
    pub(crate) damaged_refs: Vec<PathBuf>,
    /// Whether the folder is a link.
    pub(crate) is_link: bool,
    /// Whether it is a link to another folder of the same cache.
    pub(crate) is_alias: bool,
    pub(crate) has_linked_blobs: bool,
    pub(crate) has_linked_snapshots: bool,
    pub(crate) has_unknown_folder: bool,
    /// Whether part of it could not be looked into, and so may use any blob.
    pub(crate) has_blind_spot: bool,
    pub(crate) totals: Totals,
}

impl RepoInfo {
    pub(super) fn bare(repo: &Repo, folder: RepoFolder) -> Self {
        Self {
            repo: repo.clone(),
            folder,
            revisions: Vec::new(),
            refs: Vec::new(),
            blobs: Arc::default(),
            trash: Vec::new(),
            trashed_links: Vec::new(),
            trashed_refs: Vec::new(),
            has_trash: false,
            damaged_refs: Vec::new(),
            is_link: false,
            is_alias: false,
            has_linked_blobs: false,
            has_linked_snapshots: false,
            has_unknown_folder: false,
            has_blind_spot: false,
            totals: Totals::default(),
        }
    }

    /// Its type and id.
    pub fn repo(&self) -> &Repo {
        &self.repo
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Its snapshots, sorted by commit.
    pub fn revisions(&self) -> &[RevisionInfo] {
        &self.revisions
    }

    /// The snapshot of this commit.
    pub fn revision(&self, commit: &str) -> Option<&RevisionInfo> {
        self.revisions
            .binary_search_by(|revision| revision.commit().cmp(commit))
            .ok()
            .map(|index| &self.revisions[index])
    }

    /// Its readable refs, sorted by name.
    pub fn refs(&self) -> &[RefInfo] {
        &self.refs
    }

    /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs.
    ///
    /// A shared file counts in every repo that uses it.
    pub fn size(&self) -> u64 {
        self.totals.size
    }

    /// How many distinct blobs and copies [`size`](Self::size) counts.
    pub fn file_count(&self) -> usize {
        self.totals.count
    }

    /// When any of its files was last read.
    pub fn last_accessed(&self) -> SystemTime {
        fs::system_time(self.totals.accessed)
    }

    /// When any of its files was last written.
    pub fn last_modified(&self) -> SystemTime {
        fs::system_time(self.totals.modified)
    }

    /// Whether it has no snapshot, and a folder that may have taken their place.
    pub(crate) fn has_unknown_layout(&self) -> bool {
        self.has_unknown_folder && self.revisions.is_empty()
    }

    /// For each blob, how many entries of the live snapshots lead through it.
    pub(crate) fn blob_uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.blobs.list.len()];
        let linked = self.revisions.iter().flat_map(RevisionInfo::entries).filter_map(|file| file.blob_index());
        linked.for_each(|index| uses[index] += 1);
        uses
    }

    /// The files whose bytes lie in this folder.
    pub(super) fn own_files(&self) -> impl Iterator<Item = &Stat> {
        let blobs = self.blobs.list.iter().filter(|blob| blob.link.is_none()).map(|blob| &blob.stat);
        blobs.chain(self.revisions.iter().chain(&self.trash).flat_map(RevisionInfo::copies).map(|file| file.stat()))
    }

    /// The shared files that it links, with repeats. The stat is of no file where the link needs mending.
    pub(super) fn shared_files(&self) -> impl Iterator<Item = (&XetHash, &Stat)> {
        let through_blobs = self.blobs.list.iter().filter_map(|blob| Some((blob.shared()?, &blob.stat)));
        let files = self.revisions.iter().flat_map(RevisionInfo::entries);
        let direct = files.filter_map(|file| Some((file.route()?.shared.as_ref()?, file.stat())));
        through_blobs.chain(direct)
    }
}
