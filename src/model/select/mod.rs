//! Which files make a model. This is a pure function of a file list, so one rule serves the cache and the Hub.
//!
//! `gguf` finds the GGUF models. For the others, `sets` groups the files of weights, `assemble` makes models of those in
//! one folder, and `folder` adds the other files. `tags` names them all, and `fit` tells what a name means.

mod assemble;
pub mod contents;
pub mod fit;
pub mod folder;
pub mod gguf;
pub mod kind;
pub mod part;
mod sets;
pub mod shards;
pub mod tags;
pub mod words;

use std::collections::HashMap;

use self::contents::Contents;
use self::part::Selection;
use self::tags::Listed;
use crate::base::names::repo::{Repo, RepoType};

/// Every model among `paths`, which is sorted: those in GGUF by path, then the others from the best.
pub fn models<'a>(repo: &Repo, paths: &[&'a str], contents: &dyn Contents) -> Vec<Listed<'a>> {
    if repo.repo_type() != RepoType::Model {
        return Vec::new();
    }
    let mut models = gguf::models(repo, paths, contents);
    if !paths.iter().all(|path| gguf::is_gguf(path)) {
        models.append(&mut with_weights_of_their_own(folder::models(repo, paths, contents)));
    }
    tags::assign(repo, models)
}

/// Drops each model that would have no file of weights to itself, or leave an earlier one with none. No removal could
/// take such a model alone.
fn with_weights_of_their_own(mut models: Vec<Selection>) -> Vec<Selection> {
    if models.len() < 2 {
        return models;
    }
    // For each file, the one model that has it. For each model, how many files it has to itself.
    let (mut owners, mut counts): (HashMap<String, Option<usize>>, Vec<usize>) = Default::default();
    models.retain(|model| {
        let files = || model.weights().filter(|part| part.is_listed).map(|part| &*part.name);
        let mut taken: HashMap<usize, usize> = HashMap::new();
        files().filter_map(|name| *owners.get(name)?).for_each(|owner| *taken.entry(owner).or_default() += 1);
        let own = files().filter(|name| !owners.contains_key(*name)).count();
        if own == 0 || taken.iter().any(|(owner, lost)| counts[*owner] <= *lost) {
            return false;
        }
        taken.into_iter().for_each(|(owner, lost)| counts[owner] -= lost);
        files().for_each(|name| {
            _ = owners.entry(name.into()).and_modify(|owner| *owner = None).or_insert(Some(counts.len()))
        });
        counts.push(own);
        true
    });
    models
}
