//! A repo and its refs, as a scan found them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::blobs::Blobs;
use super::revision::{RevisionInfo, Totals};
use crate::base::names::hash::{Commit, XetHash};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::disk::layout::RepoFolder;
use crate::fs::{self, Stat};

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
    pub(crate) has_unreadable_part: bool,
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
            has_unreadable_part: false,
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
    pub(crate) fn shared_files(&self) -> impl Iterator<Item = (&XetHash, &Stat)> {
        let through_blobs = self.blobs.list.iter().filter_map(|blob| Some((blob.shared()?, &blob.stat)));
        let files = self.revisions.iter().flat_map(RevisionInfo::entries);
        let direct = files.filter_map(|file| Some((file.route()?.shared.as_ref()?, file.stat())));
        through_blobs.chain(direct)
    }
}
