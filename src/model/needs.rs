//! What a model needs beyond what its files' names tell: the files that its indexes name, and its config and tokenizer.

use std::collections::HashSet;
use std::path::Path;

use once_cell::unsync::OnceCell;

use super::select::folder::{self, PIPELINE_INDEX};
use super::select::group::first_where;
use super::select::part::{FileRole, ModelFormat, Part, Selection, split_folder};
use super::select::tags::{self, UpstreamTags};
use super::select::{Catalog, gguf};
use super::{json, select};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::tree::Tree;

/// The classes of a pipeline's components that have no weights end in one of these.
const WEIGHTLESS: [&str; 6] = ["Tokenizer", "TokenizerFast", "Scheduler", "Processor", "ProcessorFast", "Extractor"];

/// A path that is text, and that a [`RepoPath`] spells the same way. Other files belong to no model.
pub fn as_name(path: &Path) -> Option<&str> {
    let is_odd = |name: &str| name.contains([':', '\\']) || cfg!(windows);
    path.to_str().filter(|name| !is_odd(name) || RepoPath::new(name).is_ok())
}

pub fn names_in(tree: &Tree) -> Vec<&str> {
    tree.keys().filter_map(|path| path.as_path().to_str()).collect()
}

fn tree_of(cache: &Cache, repo: &Repo, snapshot: &Path) -> Option<Tree> {
    let commit: Commit = snapshot.file_name()?.to_str()?.parse().ok()?;
    cache.read_tree(repo, &commit).ok()?
}

/// The tags in a snapshot's cached tree, so that a tag means the same whichever files are `held`.
///
/// Reading the tree costs more than the rest of a lookup, and plainly named files keep their tags without it.
pub fn upstream_tags<'s>(
    cache: &Cache,
    repo: &Repo,
    snapshot: &Path,
    mut held: impl Iterator<Item = &'s Selection<'s>>,
) -> UpstreamTags {
    let may_be_variant = held.any(|model| model.is_gguf() && !tags::is_plainly_named(repo, model.first_file()));
    let Some(tree) = may_be_variant.then(|| tree_of(cache, repo, snapshot)).flatten() else {
        return UpstreamTags::new();
    };
    let Catalog { models, tags } = Catalog::new(repo, gguf::models(&names_in(&tree)), &UpstreamTags::new());
    models.iter().zip(tags).filter_map(|(model, tag)| Some((model.first_file().to_owned(), tag?))).collect()
}

/// The files of one revision: those in its snapshot, or those in its tree.
pub struct FileList<'a, 'p> {
    pub cache: &'a Cache,
    pub repo: &'a Repo,
    pub snapshot: &'a Path,
    /// Sorted.
    pub paths: &'a [&'p str],
    /// Whether these are all the files that the revision has upstream.
    pub is_tree: bool,
}

impl<'p> FileList<'_, 'p> {
    /// Every model, with all that it needs. Of those that are not GGUF, the whole ones come first.
    pub fn models(&self) -> Vec<Selection<'p>> {
        let (mut models, tree) = (select::models(self.repo, self.paths), OnceCell::new());
        let read_tree = || if self.is_tree { None } else { tree_of(self.cache, self.repo, self.snapshot) };
        let tree = || tree.get_or_init(read_tree).as_ref();
        for model in models.iter_mut().filter(|model| !model.is_gguf()) {
            let mut lacking = Vec::new();
            if model.format == ModelFormat::Diffusers {
                self.keep_components(model, &mut lacking, &tree);
            }
            self.add_indexed(model, &mut lacking, &tree);
            if let Some(tree) = may_lack_more(model).then(tree).flatten() {
                lacking.append(&mut lacking_from(tree, model));
            }
            self.add(model, lacking);
        }
        first_where(models, &Selection::keeps_its_place)
    }

    /// Adds those of `needed` that the model does not have yet.
    fn add(&self, model: &mut Selection<'p>, needed: Lacking) {
        let mut known: HashSet<String> = model.parts.iter().map(|part| part.name.to_string()).collect();
        for (role, name) in needed.into_iter().filter(|(_, name)| known.insert(name.clone())) {
            let part = self.find(&name).map_or_else(|| Part::lacking(name, role), |name| Part::listed(name, role));
            let end = model.parts.partition_point(|part| part.role <= role);
            model.parts.insert(end, part);
        }
    }

    fn find(&self, name: &str) -> Option<&'p str> {
        self.paths.binary_search(&name).ok().map(|index| self.paths[index])
    }

    fn add_indexed<'t>(&self, model: &Selection, lacking: &mut Lacking, tree: &dyn Fn() -> Option<&'t Tree>) {
        for index in model.listed().filter(|part| folder::is_index(&part.name)) {
            for file in json::indexed_files(&self.snapshot.join(&*index.name)) {
                let Ok(path) = RepoPath::new(format!("{}{file}", split_folder(&index.name).0)) else { continue };
                let name = path.to_string_lossy();
                // A converted model often keeps the index of its original, which names files that the repo never had.
                let is_upstream = || !self.is_tree && tree().is_none_or(|tree| tree.contains_key(&path));
                if self.find(&name).is_some() || is_upstream() {
                    lacking.push((FileRole::Weights, name.into_owned()));
                }
            }
        }
    }

    /// Leaves out the folders that the pipeline's index does not name, and adds those that it does.
    fn keep_components<'t>(&self, model: &mut Selection, lacking: &mut Lacking, tree: &dyn Fn() -> Option<&'t Tree>) {
        let components = json::components(&self.snapshot.join(PIPELINE_INDEX));
        let in_component = |part: &Part, name: &str| split_folder(&part.name).0.strip_suffix('/') == Some(name);
        let is_named = |part: &Part| components.iter().any(|(name, _)| in_component(part, name));
        if model.parts.iter().any(|part| part.role == FileRole::Weights && is_named(part)) {
            model.parts.retain(|part| !part.name.contains('/') || is_named(part));
        }
        for (name, class) in components.iter().filter(|_| !self.is_tree) {
            let has_weights = !WEIGHTLESS.iter().any(|ending| class.ends_with(ending));
            let is_enough = |part: &Part| in_component(part, name) && (part.role == FileRole::Weights || !has_weights);
            if model.parts.iter().any(is_enough) {
                continue;
            }
            let Some(tree) = tree() else {
                lacking.extend(RepoPath::new(name).ok().map(|path| (FileRole::Support, path.to_string())));
                continue;
            };
            for upstream in
                folder::models(self.repo, &names_in(tree)).iter().filter(|other| other.format == model.format)
            {
                for part in upstream.parts.iter().filter(|part| in_component(part, name)) {
                    lacking.push((part.role, part.name.to_string()));
                }
            }
        }
    }
}

type Lacking = Vec<(FileRole, String)>;

/// Whether the tree is worth reading. The usual language model is seen to be whole without it.
fn may_lack_more(model: &Selection) -> bool {
    let has = |test: fn(&str) -> bool| model.parts.iter().any(|part| test(&part.name));
    let is_split = model.parts.iter().filter(|part| part.role == FileRole::Weights).count() > 1;
    matches!(model.format, ModelFormat::Diffusers | ModelFormat::Onnx | ModelFormat::CoreMl)
        || !has(folder::is_main_config)
        || !has(folder::is_vocabulary)
        || (is_split && !has(folder::is_index))
}

/// The files of the tree without which the model does not load.
fn lacking_from(tree: &Tree, model: &Selection) -> Lacking {
    let (mut folders, mut wholes, mut with_vocabulary) = (HashSet::from([""]), HashSet::new(), HashSet::new());
    let mut indexes = HashSet::new();
    // One vocabulary is enough: for each component of a pipeline, and otherwise for the model.
    let scope = |name| if model.format == ModelFormat::Diffusers { split_folder(name).0 } else { "" };
    for name in model.parts.iter().map(|part| &*part.name) {
        folders.insert(split_folder(name).0);
        wholes.extend(folder::whole_of(name));
        indexes.extend(folder::index_for_shard(name));
        with_vocabulary.extend(folder::is_vocabulary(name).then(|| scope(name)));
    }
    let mut lacking = Vec::new();
    for name in names_in(tree) {
        if folder::whole_of(name).is_some_and(|whole| wholes.contains(whole)) {
            lacking.push((FileRole::Weights, name.to_owned()));
        } else if folders.contains(split_folder(name).0)
            && (folder::is_main_config(name)
                || indexes.contains(name)
                || (folder::is_vocabulary(name) && with_vocabulary.insert(scope(name))))
        {
            lacking.push((FileRole::Support, name.to_owned()));
        }
    }
    lacking
}
