//! Which of a model's other files it does not load without.
//!
//! Another client fetches only what its loader reads, so a model is complete with a config and one whole vocabulary.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::description::{Model, ModelFile};
use super::facts::spans::SpanFormat;
use super::json;
use super::select::contents::Contents;
use super::select::kind::{PIPELINE_INDEX, is_index, is_layer_folder, is_main_config, is_vocabulary, package_of};
use super::select::part::{FileRole, ModelFormat, Part, Selection};
use super::select::words::{extension, folder_name, split_folder};
use super::stored::{Stored, is_lfs_pointer};
use crate::base::repo_path::RepoPath;
use crate::disk::layout;

fn is_called(path: &str, name: &str) -> bool {
    split_folder(path).1 == name
}

/// Whether a file is one of the two that make a vocabulary.
fn is_half(path: &str) -> bool {
    is_called(path, "vocab.json") || is_called(path, "merges.txt") || extension(path) == "spm"
}

/// The vocabularies among some files, each with all its halves, from the best.
fn vocabularies<'f>(files: &[&'f str]) -> Vec<Vec<&'f str>> {
    let of = |test: &dyn Fn(&str) -> bool| files.iter().copied().filter(|path| test(path)).collect::<Vec<_>>();
    let mut found: Vec<Vec<&str>> =
        of(&|path| is_vocabulary(path) && !is_half(path)).into_iter().map(|it| vec![it]).collect();
    found.sort_by_key(|it| !is_called(it[0], "tokenizer.json"));
    let mut halves: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    of(&is_half).into_iter().for_each(|path| halves.entry(split_folder(path).0).or_default().push(path));
    found.extend(halves.into_values());
    found
}

/// Of the files that one loader chooses among, those that it needs besides what is held.
fn needed_among<'f>(files: &[&'f str], is_held: &dyn Fn(&str) -> bool) -> Vec<&'f str> {
    let mut needed = Vec::new();
    let mut need_one = |choices: Vec<Vec<&'f str>>| {
        let lacks = |choice: &Vec<&str>| choice.iter().filter(|path| !is_held(path)).count();
        needed.extend(
            choices.into_iter().min_by_key(|choice| (lacks(choice) == choice.len(), lacks(choice))).unwrap_or_default(),
        );
    };
    let singly = |test: &dyn Fn(&str) -> bool| files.iter().filter(|path| test(path)).map(|path| vec![*path]).collect();
    need_one(singly(&is_main_config));
    match vocabularies(files) {
        none if none.is_empty() => need_one(singly(&|path| is_called(path, "preprocessor_config.json"))),
        choices => need_one(choices),
    }
    needed
}

/// Cuts a model of upstream's file list down to what is held, and to what it then lacks.
pub fn restrict(model: &mut Selection, is_held: &dyn Fn(&str) -> bool) {
    let (home, is_pipeline) = model.traits.as_ref().map_or(("", false), |it| (it.folder.as_str(), it.is_pipeline));
    let has_layers = model.parts.iter().any(|part| is_called(&part.name, "modules.json") && is_held(&part.name));
    let (mut scopes, mut needed): (BTreeMap<&str, Vec<&str>>, HashSet<String>) = Default::default();
    for name in model.parts.iter().filter(|part| part.role == FileRole::Support).map(|part| &*part.name) {
        let folder = split_folder(name).0;
        if home.starts_with(folder) && !is_pipeline {
            scopes.entry("").or_default().push(name);
        } else if is_pipeline && folder.len() > home.len() {
            scopes.entry(folder).or_default().push(name);
        } else if (is_pipeline && is_called(name, PIPELINE_INDEX))
            || (has_layers && is_layer_folder(folder_name(folder)))
        {
            needed.insert(name.into());
        }
    }
    needed.extend(scopes.values().flat_map(|files| needed_among(files, is_held)).map(str::to_owned));
    model.parts.retain_mut(|part| {
        part.is_listed &= is_held(&part.name);
        part.is_listed || part.is_required || needed.contains(&*part.name)
    });
}

/// Adds the other half of a vocabulary, where no file list tells what upstream has.
pub fn add_missing_half(model: &mut Selection, stored: &Stored) {
    let files: Vec<&str> = model.parts.iter().map(|part| &*part.name).collect();
    let other_half = match &vocabularies(&files)[..] {
        [only] if only.len() == 1 => match split_folder(only[0]) {
            (folder, "merges.txt") => Some(format!("{folder}vocab.json")),
            (folder, "vocab.json") if stored.needs_merges(only[0]) => Some(format!("{folder}merges.txt")),
            (folder, "source.spm") => Some(format!("{folder}target.spm")),
            _ => None,
        },
        _ => None,
    };
    model.parts.extend(other_half.map(|name| Part::lacking(name, FileRole::Support)));
}

/// Whether `new` has each kind of file that `old` loads with: a config, a voice's own config, and a whole vocabulary.
pub fn has_support_of(new: &Selection, old: &Selection) -> bool {
    let [new, old] = [new, old].map(|model| Vec::from_iter(model.listed().map(|part| &*part.name)));
    let keeps = |is_kind: fn(&str) -> bool| new.iter().any(|it| is_kind(it)) || !old.iter().any(|it| is_kind(it));
    let count_halves = |files: &[&str]| files.iter().filter(|path| is_half(path)).count().min(2);
    let has_unsplit_vocabulary = new.iter().any(|path| is_vocabulary(path) && !is_half(path));
    [is_main_config, is_vocabulary, |path: &str| path.ends_with(".onnx.json")].into_iter().all(keeps)
        && (has_unsplit_vocabulary || count_halves(&new) >= count_halves(&old))
}

/// One of the `new` weights whose header shows it to be cut short or no such file, where all the `old` ones are intact.
pub fn newly_damaged<'p>(new: &'p [PathBuf], old: &[PathBuf]) -> Option<&'p PathBuf> {
    let is_intact = |path: &PathBuf| {
        let format = SpanFormat::of(path)?;
        json::inspect(path, |file, size| Ok(format.is_intact(file, size))).ok()?
    };
    let damaged = new.iter().find(|path| is_intact(path) == Some(false));
    damaged.filter(|_| old.iter().all(|path| is_intact(path) == Some(true)))
}

/// Whether a file only stands where the real one should: an LFS pointer, or empty weights.
fn is_placeholder(name: &str, role: FileRole, size: u64, is_pointer: impl FnOnce() -> bool) -> bool {
    let matters = role != FileRole::Support || is_vocabulary(name) || is_main_config(name);
    let is_empty = role == FileRole::Weights && size == 0 && package_of(name).is_none();
    is_empty || (matters && is_pointer())
}

/// The first placeholder among a model's files, which lie in `folder`.
pub fn placeholder_in<'m>(model: &'m Model, folder: &Path) -> Option<&'m RepoPath> {
    let is_one = |ModelFile { name, role, size, .. }: &&ModelFile| {
        let is_pointer = || is_lfs_pointer(&layout::join(folder, &[name.as_path()]), *size);
        is_placeholder(&name.to_string_lossy(), *role, *size, is_pointer)
    };
    model.files.iter().find(is_one).map(|file| &file.name)
}

/// A placeholder is as good as missing.
pub fn discount_placeholders(model: &mut Selection, stored: &Stored) {
    for part in model.parts.iter_mut().filter(|part| part.is_listed && stored.is_preferred(&part.name)) {
        let size = if part.role == FileRole::Weights { stored.size(&part.name) } else { 0 };
        part.is_listed = !is_placeholder(&part.name, part.role, size, || stored.is_pointer(&part.name));
    }
}

/// Whether it is the usual language model, which is seen to be whole and the repo's main one without a file list.
pub fn is_plainly_whole(model: &Selection) -> bool {
    let has = |test: &dyn Fn(&str) -> bool| model.parts.iter().any(|part| test(&part.name));
    let is_usual = model
        .traits
        .as_ref()
        .is_some_and(|it| it.folder.is_empty() && it.name.is_empty() && it.variant.is_empty() && !it.is_pipeline);
    is_usual
        && matches!(model.format, ModelFormat::Safetensors | ModelFormat::Mlx)
        && model.is_whole()
        && has(&|path| path == "config.json")
        && has(&|path| matches!(path, "tokenizer.json" | "vocab.txt" | "tokenizer.model"))
        && (model.first_file() == "model.safetensors" || has(&is_index))
        && (!has(&|path| path == "modules.json") || has(&is_layer_folder))
}
