//! The models that a repo offers, from its tree.

use std::collections::HashSet;

use super::description::{Model, some_of};
use super::needs::{FileList, names_in};
use super::select::Catalog;
use super::select::tags::UpstreamTags;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::layout;
use crate::disk::tree::Tree;
use crate::fs;
use crate::write::content::Content;

impl Cache {
    /// The models in a commit's file list, with their sizes and what is here already. It writes nothing.
    ///
    /// A name with a tag gives that model alone, or [`ErrorKind::EntryNotFound`] with the tags that exist. One without
    /// gives them all, and first the one that it means.
    ///
    /// To fetch one with your own transport, store each of its [missing files](Model::missing_files) and then
    /// [set the ref](Self::set_ref). An index may name further files, so ask again once it is stored.
    pub fn models_in_tree(&self, name: &ModelName, commit: &Commit, tree: &Tree) -> Result<Vec<Model>> {
        let repo = self.repo_to_read(name.repo())?;
        let (paths, snapshot) = (names_in(tree), self.layout().repo(&repo).snapshot(commit));
        let list = FileList { cache: self, repo: &repo, snapshot: &snapshot, paths: &paths, is_tree: true };
        let catalog = Catalog::new(&repo, list.models(), &UpstreamTags::new());
        let mut order: Vec<usize> = (0..catalog.models.len()).collect();
        match (catalog.choose(name.tag()), name.tag()) {
            (Some(index), Some(_)) => order = vec![index],
            (Some(index), None) => (1..=index).rev().for_each(|place| order.swap(place - 1, place)),
            (None, None) => {}
            (None, Some(_)) => return Err(not_offered(name, &catalog.tags)),
        }
        let mut models = Vec::new();
        for index in order {
            let own_name = ModelName::new(&repo, catalog.tags[index].clone());
            let model = models.push_mut(Model::new(own_name, &catalog.models[index], &snapshot, &|name| {
                let size = tree.get(name).map_or(0, |entry| entry.size);
                let stat = fs::stat(&layout::join(&snapshot, &[name.as_path()]));
                (size, stat.is_ok_and(|stat| stat.is_file() && stat.size == size))
            }));
            model.download_bytes =
                self.bytes_to_fetch(&repo, tree, &model.missing_files().cloned().collect::<Vec<_>>())?;
        }
        Ok(models)
    }

    pub(super) fn bytes_to_fetch(&self, repo: &Repo, tree: &Tree, files: &[RepoPath]) -> Result<u64> {
        let (mut counted, mut sum) = (HashSet::new(), 0_u64);
        for entry in
            files.iter().filter_map(|name| tree.get(name)).filter(|entry| counted.insert(entry.etag().as_str()))
        {
            sum = sum.saturating_add(self.bytes_needed(repo, &Content::from(entry))?);
        }
        Ok(sum)
    }
}

pub(crate) fn not_offered(name: &ModelName, tags: &[Option<String>]) -> Error {
    let message = match some_of(tags.iter().map(|tag| tag.as_deref().unwrap_or(name.repo().id()))) {
        tags if tags.is_empty() => format!("there is no {name}: the repo has no weights in a known format"),
        tags => format!("there is no {name}: the repo has {tags}"),
    };
    Error::new(ErrorKind::EntryNotFound, message)
}
