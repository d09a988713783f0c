//! The models that a repo offers, from its tree.

use std::collections::HashSet;
use std::path::Path;

use super::content::Content;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::tree::Tree;
use crate::fs;
use crate::model::description::{Model, some_of};
use crate::model::find::ModelLookup;
use crate::model::revision::{offered, sizes_in};
use crate::model::select::fit::{self, has_tag};
use crate::model::select::tags::Listed;
use crate::read::cache::Cache;

impl Cache {
    /// The models in a commit's file list, with their sizes and what is here already. It writes nothing.
    ///
    /// A name with a tag gives that model alone, or [`ErrorKind::EntryNotFound`] with the tags that exist. One without
    /// gives them all, and first the one that it means. A name that fits several means the one that is here, or else the
    /// default.
    pub fn models_in_tree(&self, name: &ModelName, commit: &Commit, tree: &Tree) -> Result<Vec<Model>> {
        self.models_read_in(&[], name, commit, tree)
    }

    /// The same, where `folders` have files of the commit too, such as an index.
    pub(crate) fn models_read_in(
        &self,
        folders: &[&Path],
        name: &ModelName,
        commit: &Commit,
        tree: &Tree,
    ) -> Result<Vec<Model>> {
        let repo = self.own().repo_to_read(name.repo())?;
        let (files, snapshot) = (sizes_in(tree), self.layout().repo(&repo).snapshot(commit));
        let mut models = offered(&repo, &files, &[folders, &[&snapshot]].concat());
        let Some(meant) = self.meant_upstream(name, &models) else {
            return if name.tag().is_some() { Err(not_offered(name, tree, &models)) } else { Ok(Vec::new()) };
        };
        // The name with no tag must lead to the model that is listed under it.
        if name.tag().is_none() && !models[meant].is_bare {
            models.iter_mut().for_each(|model| model.is_bare = false);
        }
        models[..=meant].rotate_right(1);
        models.truncate(if name.tag().is_some() { 1 } else { usize::MAX });
        let describe = |listed: &Listed| {
            let mut model = Model::new(&repo, listed, &snapshot, &|name| {
                let size = tree.get(name).map_or(0, |entry| entry.size);
                let stat = fs::stat(&layout::join(&snapshot, &[name.as_path()]));
                (size, stat.is_ok_and(|stat| stat.is_file() && stat.size == size))
            });
            model.download_bytes =
                self.bytes_to_fetch(&repo, tree, &model.missing_files().cloned().collect::<Vec<_>>())?;
            Ok(model)
        };
        models.iter().map(describe).collect()
    }

    fn meant_upstream(&self, name: &ModelName, models: &[Listed]) -> Option<usize> {
        let (_, fitting) = fit::fitting(models.iter(), name.tag());
        let is_choice = fitting.len() > 1 || (name.tag().is_none() && models.len() > 1);
        let here = match is_choice.then(|| self.find_model(name)) {
            Some(Ok(ModelLookup::Complete(held) | ModelLookup::Incomplete(held))) => held.key.successor(models.iter()),
            _ => None,
        };
        let here = here.filter(|at| (name.tag().is_none() || fitting.contains(at)) && models[*at].selection.is_whole());
        here.or_else(|| fitting.into_iter().min_by_key(|&at| fit::preference(&models[at], name.tag())))
    }

    pub(crate) fn bytes_to_fetch(&self, repo: &Repo, tree: &Tree, files: &[RepoPath]) -> Result<u64> {
        let (mut counted, mut sum) = (HashSet::new(), 0_u64);
        for entry in
            files.iter().filter_map(|name| tree.get(name)).filter(|entry| counted.insert(entry.etag().as_str()))
        {
            sum = sum.saturating_add(self.bytes_needed(repo, &Content::from(entry))?);
        }
        Ok(sum)
    }
}

pub(crate) fn not_offered(name: &ModelName, tree: &Tree, models: &[Listed]) -> Error {
    let is_piece = |path: &String| {
        path.contains(".gguf.part") && name.tag().is_none_or(|tag| tag == "latest" || has_tag(path, tag))
    };
    let pieces = some_of(tree.keys().map(ToString::to_string).filter(is_piece));
    let message = match some_of(models.iter().map(|model| &model.tag)) {
        _ if !pieces.is_empty() => {
            format!("{name} is cut into parts that no loader reads: {pieces}; download those, and join them with cat")
        }
        tags if tags.is_empty() => format!("there is no {name}: the repo has no weights in a known format"),
        tags => format!("there is no {name}: the repo has {tags}"),
    };
    Error::new(ErrorKind::EntryNotFound, message)
}
