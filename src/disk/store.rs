//! One cache folder. It may be the writable one or a layer, and knows of no other.

use std::path::{Path, PathBuf};

use super::layout::{Layout, RepoFolder};
use crate::base::error::{Context, Result};
use crate::base::names::repo::Repo;
use crate::fs;

#[derive(Debug)]
pub(crate) struct Store {
    layout: Layout,
}

/// Nothing, if the folder is missing.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::if_present(fs::Dir::open(folder).and_then(|mut dir| dir.entries())).at("list", folder)?;
    Ok(entries.iter().flatten().map(|entry| entry.name.as_str().to_owned()).collect())
}

impl Store {
    pub fn at(root: PathBuf) -> Self {
        Self { layout: Layout::new(root) }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn root(&self) -> &Path {
        self.layout.root()
    }

    /// The repo as this store spells it, for reading. Deleting never asks.
    pub fn repo_to_read(&self, repo: &Repo) -> Result<Repo> {
        Ok(self.twin_of_uncached(repo)?.unwrap_or_else(|| repo.clone()))
    }

    pub fn folder_to_read(&self, repo: &Repo) -> Result<RepoFolder> {
        Ok(self.layout.repo(&self.repo_to_read(repo)?))
    }

    /// When `repo` has no folder: the one cached repo whose name differs only in letter case.
    pub fn twin_of_uncached(&self, repo: &Repo) -> Result<Option<Repo>> {
        if fs::find_entry(self.layout.repo(repo).path())?.is_some() {
            return Ok(None);
        }
        let wanted = repo.folder_name();
        let mut names = names_in(self.root())?;
        names.retain(|name| name.eq_ignore_ascii_case(&wanted));
        Ok(if let [only] = names.as_slice() { Repo::from_folder_name(only).ok() } else { None })
    }
}
