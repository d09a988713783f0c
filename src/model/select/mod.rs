//! Which files make a model. This is a pure function of a file list, so one rule serves the cache and the Hub.

pub mod folder;
pub mod gguf;
pub mod group;
pub mod part;
pub mod shards;
pub mod tags;

use self::part::Selection;
use self::tags::UpstreamTags;
use crate::base::names::repo::{Repo, RepoType};

/// Every model among `paths`, which is sorted: those in GGUF by path, then one for each other format.
pub fn models<'a>(repo: &Repo, paths: &[&'a str]) -> Vec<Selection<'a>> {
    if repo.repo_type() != RepoType::Model {
        return Vec::new();
    }
    let mut models = gguf::models(paths);
    models.extend(folder::models(repo, paths));
    models
}

/// The models of one file list, each with its tag there.
pub struct Catalog<'a> {
    pub models: Vec<Selection<'a>>,
    pub tags: Vec<Option<String>>,
}

impl<'a> Catalog<'a> {
    pub fn new(repo: &Repo, models: Vec<Selection<'a>>, upstream: &UpstreamTags) -> Self {
        Self { tags: tags::assign(repo, &models.iter().collect::<Vec<_>>(), upstream), models }
    }

    pub fn choose(&self, tag: Option<&str>) -> Option<usize> {
        tags::choose(&self.models.iter().zip(self.tags.iter().map(Option::as_deref)).collect::<Vec<_>>(), tag)
    }
}
