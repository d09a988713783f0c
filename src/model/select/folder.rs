//! The models that are not GGUF, across a repo's folders.
//!
//! A model is its weights, and everything in its folder and the folders above that is not another model's weights,
//! training state, media or documentation.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter::successors;

use super::assemble::{Candidate, MODERATE, SMALL, as_support, assemble, names_part};
use super::contents::Contents;
use super::kind::{self, Kind, PIPELINE_INDEX, Storage, is_layer_folder, is_set_apart};
use super::part::{FileRole, ModelFormat, Part, Selection, Traits};
use super::sets::{Grouper, Listing};
use super::words::{extension, folder_name, has_word, parent, split_folder};
use crate::base::limits::MAX_SUPPORT_FILES;
use crate::base::names::repo::Repo;

/// Weights in a folder of such a name serve a model, and are none themselves.
const ACCESSORIES: [&str; 9] =
    ["voices", "speakers", "speaker", "tokenizer", "vocoder", "embeddings", "codec", "lora", "adapter"];
/// A pipeline comes in the formats and precisions that the first of these does.
const MAIN_COMPONENTS: [&str; 4] = ["transformer", "unet", "prior", "decoder"];
/// The classes of a pipeline's components that have no weights end in one of these.
const WEIGHTLESS: [&str; 6] = ["Tokenizer", "TokenizerFast", "Scheduler", "Processor", "ProcessorFast", "Extractor"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role<'a> {
    /// Its weights, if it has any, are models.
    #[default]
    Own,
    /// It is one component of the pipeline in the folder above.
    Component,
    /// Its weights go with the models of that folder and, if they are a layer, with those below it.
    Serves(&'a str),
}

#[derive(Default)]
struct Folder<'a> {
    candidates: Vec<Candidate<'a>>,
    /// The files that may go with any model, also those of the folders below that have no model.
    support: Vec<Part<'a>>,
    left_out: Vec<String>,
    role: Role<'a>,
    /// Where it is a pipeline: what its index names, if that can be read.
    pipeline: Option<Vec<(String, String)>>,
    /// The folders whose weights are its components, or serve its models.
    members: Vec<&'a str>,
    /// Whether it or a folder below it has a model.
    leads_to_model: bool,
}

impl Folder<'_> {
    fn has_models(&self) -> bool {
        self.pipeline.is_some() || (self.role == Role::Own && !self.candidates.is_empty())
    }
}

/// Each path has its `/`, so a folder comes just before those in it.
struct Folders<'c, 'a> {
    all: BTreeMap<&'a str, Folder<'a>>,
    contents: &'c dyn Contents,
}

fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    successors(Some(folder), |folder| parent(folder))
}

impl<'c, 'a> Folders<'c, 'a> {
    fn new(paths: &[&'a str], kinds: &[Kind], contents: &'c dyn Contents) -> Self {
        let mut listings: BTreeMap<&str, Listing> = BTreeMap::new();
        for (&path, &kind) in paths.iter().zip(kinds) {
            match kind {
                Kind::Weights(storage) => {
                    listings.entry(kind::folder_of(path)).or_default().weights.entry(storage).or_default().push(path);
                }
                Kind::Other => _ = listings.entry(split_folder(path).0).or_default().others.insert(path),
                _ => {}
            }
        }
        let mut all: BTreeMap<&str, Folder> = BTreeMap::new();
        for (path, mut listing) in listings {
            let assembled = assemble(Grouper { paths, contents }.sets(path, &mut listing), contents);
            let mut support: Vec<Part> =
                listing.others.iter().map(|path| Part::listed(path, FileRole::Support)).collect();
            support.extend(assembled.heads);
            all.insert(path, Folder { candidates: assembled.candidates, support, ..Folder::default() });
            ancestors(path).for_each(|above| _ = all.entry(above).or_default());
        }
        Self { all, contents }
    }

    fn children(&self, folder: &'a str) -> impl Iterator<Item = (&'a str, &Folder<'a>)> {
        let below = self.all.range(folder..).skip(1).take_while(move |(path, _)| path.starts_with(folder));
        below.filter(move |(path, _)| parent(path) == Some(folder)).map(|(path, child)| (*path, child))
    }

    /// The components that a folder's index names, if it is a pipeline. One with no index shows by its folders' names.
    fn as_pipeline(&self, path: &'a str) -> Option<Vec<(String, String)>> {
        let folder = &self.all[path];
        let with_weights: Vec<_> = self.children(path).filter(|(_, child)| !child.candidates.is_empty()).collect();
        if with_weights.is_empty() {
            return None;
        } else if let Some(index) = folder.support.iter().find(|part| split_folder(&part.name).1 == PIPELINE_INDEX) {
            return Some(self.contents.components(&index.name));
        }
        let has = |name: &str| folder.support.iter().any(|part| split_folder(&part.name).1 == name);
        let sizes = with_weights.iter().flat_map(|(_, child)| &child.candidates).map(|model| model.size(self.contents));
        let has_small_parts = with_weights.iter().any(|(path, _)| names_part(folder_name(path)))
            && sizes.fold(0, u64::saturating_add) <= SMALL;
        // sentence-transformers and pyannote join folders of any name. Many repos have a config.yaml that does not.
        let is_joined = has("modules.json") || (has("config.yaml") && has_small_parts);
        let is_part = |(path, child): &(&str, &Folder)| {
            let name = folder_name(path);
            let is_named_as_part = name.starts_with("0_") || is_layer_folder(name) || names_part(name);
            let has_one_model = child.candidates.iter().all(|model| model.name == child.candidates[0].name);
            has_one_model && (is_named_as_part || (is_joined && !is_set_apart(name)))
        };
        let is_enough = with_weights.len() > 1 || folder_name(with_weights[0].0).starts_with("0_");
        let has_main = with_weights.iter().any(|(path, _)| !is_layer_folder(folder_name(path)));
        (folder.candidates.is_empty() && is_enough && has_main && with_weights.iter().all(is_part)).then(Vec::new)
    }

    fn role_of(&self, path: &'a str) -> Role<'a> {
        let (folder, name) = (&self.all[path], folder_name(path));
        let Some(above) = parent(path) else { return Role::Own };
        if let Some(components) = &self.all[above].pipeline {
            let is_export = || folder.candidates.iter().all(|model| !model.storage.is_tensors()) && names_part(name);
            let is_named =
                if components.is_empty() { !is_set_apart(name) } else { components.iter().any(|it| it.0 == name) };
            return if is_named || is_export() { Role::Component } else { Role::Own };
        } else if is_layer_folder(name) {
            return Role::Serves(above);
        }
        let size = |folder: &Folder| {
            let sizes = self.pick(folder, Storage::Safetensors, "").into_iter().map(|model| model.size(self.contents));
            sizes.fold(0, u64::saturating_add)
        };
        let is_accessory = has_word(name, &ACCESSORIES) || names_part(name);
        match ancestors(above).find(|above| self.all[above].has_models()) {
            Some(host) if path[host.len()..].split('/').any(is_set_apart) || self.all[host].pipeline.is_some() => {
                Role::Own
            }
            Some(host) => {
                let largest =
                    self.all[host].candidates.iter().map(|model| model.size(self.contents)).max().unwrap_or(0);
                let has_like_format =
                    self.all[host].candidates.iter().any(|it| !self.pick(folder, it.storage, "").is_empty());
                let limit = if is_accessory { largest.max(MODERATE) } else { (largest / 2).clamp(SMALL, MODERATE) };
                if has_like_format && size(folder) <= limit { Role::Serves(host) } else { Role::Own }
            }
            None => {
                let has_model = |(other, sibling): (&str, &Folder)| {
                    !sibling.candidates.is_empty() && !has_word(folder_name(other), &ACCESSORIES)
                };
                let serves = has_word(name, &ACCESSORIES[..7])
                    && size(folder) <= MODERATE
                    && self.children(above).any(has_model);
                if serves { Role::Serves(above) } else { Role::Own }
            }
        }
    }

    fn assign_roles(&mut self) {
        for path in self.all.keys().copied().collect::<Vec<_>>() {
            let role = if self.all[path].candidates.is_empty() { Role::Own } else { self.role_of(path) };
            let pipeline = (role == Role::Own).then(|| self.as_pipeline(path)).flatten();
            let host = match role {
                Role::Own => None,
                Role::Component => parent(path),
                Role::Serves(host) => Some(host),
            };
            host.into_iter().for_each(|host| self.all.entry(host).or_default().members.push(path));
            let folder = self.all.entry(path).or_default();
            (folder.role, folder.pipeline) = (role, pipeline);
            if folder.has_models() {
                ancestors(path).for_each(|above| self.all.entry(above).or_default().leads_to_model = true);
            }
        }
    }

    /// Hands the files of each folder that has no model up to the folder that they serve, within bounds.
    fn gather_support(&mut self) {
        for path in self.all.keys().rev().copied().collect::<Vec<_>>() {
            let folder = self.all.entry(path).or_default();
            let mut total = 0_u64;
            for part in std::mem::take(&mut folder.support) {
                let is_known = kind::is_vocabulary(&part.name) || split_folder(&part.name).1.contains("config");
                let size = if is_known { 0 } else { self.contents.size(&part.name) };
                let is_head = matches!(kind::kind_of(&part.name), Kind::Weights(_));
                total = total.saturating_add(if size <= SMALL { size } else { 0 });
                if is_known
                    || ((size <= SMALL || is_head) && total <= MODERATE && folder.support.len() < MAX_SUPPORT_FILES)
                {
                    folder.support.push(part);
                } else if folder.left_out.len() < MAX_SUPPORT_FILES {
                    folder.left_out.push(part.name.into_owned());
                }
            }
            folder.support.truncate(2 * MAX_SUPPORT_FILES);
            let (name, stays) = (folder_name(path), folder.leads_to_model || folder.role == Role::Component);
            let Some(above) = parent(path).filter(|_| !stays) else { continue };
            let (mut support, mut left_out) =
                (std::mem::take(&mut folder.support), std::mem::take(&mut folder.left_out));
            let host = self.all.entry(above).or_default();
            if !is_set_apart(name) || is_layer_folder(name) || names_part(name) {
                host.support.append(&mut support);
                host.left_out.append(&mut left_out);
            }
        }
    }

    /// What a model takes from a folder that serves it: each of its models once, in the nearest format and precision.
    fn pick<'f>(&self, folder: &'f Folder<'a>, storage: Storage, variant: &str) -> Vec<&'f Candidate<'a>> {
        let rank = |model: &Candidate| {
            let is_other = !self.contents.is_preferred(&model.parts[0].name);
            (is_other, model.variant != variant, model.storage != storage, !model.variant.is_empty(), model.storage)
        };
        let mut best: BTreeMap<&str, &Candidate> = BTreeMap::new();
        for model in folder.candidates.iter().filter(|model| model.storage.loads_with(storage)) {
            best.entry(&model.name)
                .and_modify(|best| *best = if rank(model) < rank(best) { model } else { best })
                .or_insert(model);
        }
        best.into_values().collect()
    }

    /// A pipeline in each format and precision that its main component has.
    fn pipelines(&self, path: &'a str, components: &[(String, String)]) -> Vec<Candidate<'a>> {
        let members = &self.all[path].members;
        let rank = |member: &&&str| MAIN_COMPONENTS.iter().take_while(|main| **main != folder_name(member)).count();
        let mut in_order: Vec<&&str> = members.iter().collect();
        in_order.sort_by_key(rank);
        let Some(main) = in_order.first() else { return Vec::new() };
        let forms: BTreeSet<_> =
            self.all[**main].candidates.iter().map(|model| (model.storage, &model.variant)).collect();
        let model = |(storage, variant): (Storage, &String)| {
            let (mut parts, mut found) = (Vec::new(), HashSet::new());
            for member in in_order.iter().map(|member| (**member, &self.all[**member])) {
                let mut models = self.pick(member.1, storage, variant);
                if member.0 == **main {
                    models = member
                        .1
                        .candidates
                        .iter()
                        .filter(|it| it.storage == storage && it.variant == *variant)
                        .collect();
                }
                if let Some(model) = models.first() {
                    parts.extend(model.parts.iter().chain(&member.1.support).cloned());
                    found.insert(folder_name(member.0));
                }
            }
            for (name, class) in components.iter().filter(|_| !self.contents.is_whole_list() && storage.is_tensors()) {
                let (folder, has_weights) =
                    (format!("{path}{name}/"), !WEIGHTLESS.iter().any(|it| class.ends_with(it)));
                if !found.contains(name.as_str()) && (has_weights || !self.all.contains_key(folder.as_str())) {
                    parts.push(Part::lacking(format!("{path}{name}"), FileRole::Support));
                }
            }
            Candidate { storage, name: String::new(), variant: variant.clone(), parts }
        };
        forms.into_iter().map(model).collect()
    }

    /// Adds what the folders from `path` up have for a model.
    fn complete(&self, repo: &Repo, path: &'a str, model: Candidate<'a>, is_pipeline: bool) -> Selection<'a> {
        let Candidate { storage, name, variant, mut parts } = model;
        let mut left_out = Vec::new();
        // whisper.cpp's files hold their own vocabulary.
        for above in ancestors(path).filter(|_| storage != Storage::Ggml) {
            let folder = &self.all[above];
            let is_its_own =
                |part: &&Part| folder.pipeline.is_none() || is_pipeline || split_folder(&part.name).0 == above;
            parts.extend(folder.support.iter().filter(is_its_own).filter(|part| fits(part, &name, folder)).cloned());
            left_out.extend_from_slice(&folder.left_out);
            for member in folder.members.iter().filter(|member| self.all[**member].role == Role::Serves(above)) {
                let is_layer = is_layer_folder(folder_name(member));
                if above == path || is_layer || !folder.has_models() {
                    let mut served = self.pick(&self.all[member], storage, &variant);
                    if served.is_empty() && (is_layer || above != path) {
                        served = self.pick(&self.all[member], Storage::Safetensors, "");
                    }
                    let files = served.into_iter().take(MAX_SUPPORT_FILES).flat_map(|it| &it.parts);
                    parts.extend(files.filter_map(as_support));
                }
            }
        }
        parts.sort_by_key(|part| part.role);
        let has_index = || parts.iter().any(|part| part.name.strip_prefix(path) == Some(PIPELINE_INDEX));
        let format = match storage {
            _ if is_pipeline && storage.is_tensors() && has_index() => ModelFormat::Diffusers,
            Storage::Safetensors if has_word(repo.id(), &["mlx"]) || has_word(path, &["mlx"]) => ModelFormat::Mlx,
            _ => storage.format(),
        };
        let format_word = if storage == Storage::Safetensors { format.as_str() } else { storage.word() };
        let traits = Traits { format_word, folder: path.into(), name, variant, is_pipeline };
        Selection { format, parts, traits: Some(Box::new(traits)), left_out }
    }
}

/// Whether a file may be for the model called `name`. One that is called after another model of the folder is not.
fn fits(part: &Part, name: &str, folder: &Folder) -> bool {
    let file = split_folder(&part.name).1;
    let stem = &file[..file.len() - extension(file).len()].trim_end_matches('.');
    let is_others = || folder.candidates.binary_search_by(|model| model.name.as_str().cmp(stem)).is_ok();
    *stem == name || stem.is_empty() || !is_others()
}

/// Where a model stands among those that a name with no tag may mean, from the first.
pub fn rank<'s>(model: &'s Selection) -> impl Ord + use<'s> {
    let traits = model.traits.as_deref()?;
    let folders = || traits.folder.split('/');
    let place =
        (folders().any(kind::is_checkpoint_folder), !traits.folder.is_empty(), !folders().all(kind::is_format_folder));
    let is_second = !traits.name.is_empty() || (model.format == ModelFormat::Other && !traits.is_pipeline);
    Some((place, is_second, model.format, !traits.variant.is_empty(), traits.format_word == "pytorch"))
}

/// The best first. `paths` is sorted.
pub fn models<'a>(repo: &Repo, paths: &[&'a str], contents: &dyn Contents) -> Vec<Selection<'a>> {
    let kinds: Vec<Kind> = paths.iter().map(|path| kind::kind_of(path)).collect();
    if !kinds.iter().any(|kind| matches!(kind, Kind::Weights(_))) {
        return Vec::new();
    }
    let mut folders = Folders::new(paths, &kinds, contents);
    folders.all.values_mut().for_each(|folder| folder.candidates.sort_by(|a, b| a.name.cmp(&b.name)));
    folders.assign_roles();
    folders.gather_support();
    let mut models = Vec::new();
    for (&path, folder) in folders.all.iter().filter(|(_, folder)| folder.has_models()) {
        let pipelines = folder.pipeline.iter().flat_map(|components| folders.pipelines(path, components));
        models.extend(pipelines.map(|model| folders.complete(repo, path, model, true)));
        models.extend(folder.candidates.iter().map(|model| folders.complete(repo, path, model.clone(), false)));
    }
    models.sort_by(|a, b| rank(a).cmp(&rank(b)));
    models
}
