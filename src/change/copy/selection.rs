//! What a copy takes from one repo: revisions with their refs, and the distinct contents of their files.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::layout::RepoFolder;
use crate::disk::onnx::OnnxFolders;
use crate::disk::tree;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

const SMALL_FILE: u64 = 1 << 20;

/// All files of a revision, or one.
#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    pub revision: &'a RevisionInfo,
    pub file: Option<FileInfo<'a>>,
}

/// One content, and the names that it gets.
#[derive(Debug)]
pub(super) struct ContentToCopy {
    /// One of its paths in the source's snapshots.
    pub source: PathBuf,
    /// Where the source keeps the bytes.
    pub content_path: PathBuf,
    /// `None` for a copy that no tree lists.
    pub etag: Option<Etag>,
    pub size: u64,
    /// Its name in the source's shared store.
    pub shared_as: Option<XetHash>,
    pub is_copy: bool,
    pub is_onnx: bool,
    /// Whether the bytes lie in the source's own folders, and not behind a link.
    pub is_own: bool,
    pub names: Vec<(Commit, RepoPath)>,
    /// The plan's item that counts its bytes.
    pub item: usize,
}

impl ContentToCopy {
    /// Whether it goes in a batch that is synced at once, and stays out of the shared store.
    pub fn is_small(&self) -> bool {
        self.size < SMALL_FILE && self.shared_as.is_none()
    }
}

/// A ref of the source, and the name that it gets.
#[derive(Debug)]
pub(super) struct CopiedRef {
    pub name: RefName,
    pub commit: Commit,
    /// When the source's ref was set. The copy gets that time, so that it is not taken for a newer one later.
    pub set_at: Option<SystemTime>,
    /// What that name led to in the destination when the plan was made.
    pub previous: Option<Commit>,
    /// Why the destination's ref of the source's name stays, if it does.
    pub obstacle: Option<&'static str>,
}

#[derive(Debug)]
pub(super) struct RepoToCopy {
    pub repo: Repo,
    pub folder: RepoFolder,
    pub commits: Vec<Commit>,
    pub contents: Vec<ContentToCopy>,
    pub refs: Vec<CopiedRef>,
    /// The plan's items that stand for it.
    pub items: Vec<usize>,
    by_content: HashMap<PathBuf, usize>,
}

impl RepoToCopy {
    pub fn new(info: &RepoInfo) -> Self {
        let (repo, folder) = (info.repo().clone(), info.folder.clone());
        let (commits, contents, refs, items, by_content) = Default::default();
        Self { repo, folder, commits, contents, refs, items, by_content }
    }

    /// Adds files of one revision, each with the item that counts it.
    pub fn add(
        &mut self,
        info: &RepoInfo,
        commit: &Commit,
        files: &[(FileInfo, usize)],
        content_path: &dyn Fn(FileInfo) -> PathBuf,
    ) -> Result<()> {
        self.commits.push(commit.clone());
        let Some((first, _)) = files.first() else { return Ok(()) };
        let onnx = OnnxFolders::among(first.revision.files().map(|file| file.name()));
        let has_copies = files.iter().any(|(file, _)| file.etag().is_none());
        let tree = if has_copies { tree::read_at(&self.folder.tree(commit))? } else { None };
        for &(file, item) in files {
            let name = RepoPath::listed(file.entry.name.as_bytes())?;
            let listed = || Some(tree.as_ref()?.get(&name).filter(|entry| entry.size == file.size())?.etag().clone());
            let etag = file.etag().or_else(listed);
            let key =
                etag.as_ref().filter(|_| !file.is_copy()).map_or_else(|| file.path(), |etag| self.folder.blob(etag));
            let index = *self.by_content.entry(key).or_insert(self.contents.len());
            if index == self.contents.len() {
                let is_behind_link = info.is_link || info.has_linked_blobs || file.revision.is_behind_link;
                let mut routes = file.route().into_iter().chain(file.blob().and_then(|blob| blob.route()));
                self.contents.push(ContentToCopy {
                    source: file.path(),
                    content_path: content_path(file),
                    etag,
                    size: file.size(),
                    shared_as: file.xet_hash().cloned(),
                    is_copy: file.is_copy(),
                    is_onnx: false,
                    is_own: !is_behind_link && routes.all(|route| route.ends_inside),
                    names: Vec::new(),
                    item,
                });
            }
            self.contents[index].is_onnx |= onnx.cover(file.name());
            self.contents[index].names.push((commit.clone(), name));
        }
        Ok(())
    }
}
