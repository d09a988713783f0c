//! What the parts of one scan have in common.

use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use crate::base::control::Cancel;
use crate::base::names::repo::Repo;
use crate::disk::layout::RepoFolder;
use crate::disk::store::Store;
use crate::read::cache::Cache;

/// What all repos of one scan have in common.
pub(super) struct Walk<'a> {
    pub cache: &'a Cache,
    pub store: &'a Store,
    pub has_store: bool,
    pub cancel: &'a Cancel,
    pub repo_count: usize,
    real_root: OnceCell<Option<PathBuf>>,
}

pub(super) struct RepoWalk<'a> {
    pub walk: &'a Walk<'a>,
    pub repo: &'a Repo,
    pub folder: RepoFolder,
    pub is_link: bool,
    pub real_folder: OnceCell<Option<PathBuf>>,
}

impl<'a> Walk<'a> {
    pub fn new(cache: &'a Cache, store: &'a Store, has_store: bool, repo_count: usize, cancel: &'a Cancel) -> Self {
        Self { cache, store, has_store, cancel, repo_count, real_root: OnceCell::new() }
    }

    pub fn real_root(&self) -> Option<&Path> {
        self.real_root.get_or_init(|| self.store.root().canonicalize().ok()).as_deref()
    }
}

impl RepoWalk<'_> {
    pub fn real_folder(&self) -> Option<&Path> {
        self.real_folder.get_or_init(|| self.folder.path().canonicalize().ok()).as_deref()
    }
}
