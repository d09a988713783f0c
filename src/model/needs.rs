//! Which of a model's other files it does not load without.
//!
//! Another client fetches only what its loader reads, so a model is complete with a config and one whole vocabulary.

use std::collections::{BTreeMap, HashSet};

use super::select::contents::Contents;
use super::select::kind::{PIPELINE_INDEX, is_index, is_layer_folder, is_main_config, is_vocabulary};
use super::select::part::{FileRole, ModelFormat, Part, Selection};
use super::select::words::{extension, folder_name, split_folder};
use super::stored::Stored;

fn is_called(path: &str, name: &str) -> bool {
    split_folder(path).1 == name
}

/// The vocabularies among some files, each with all its halves, from the best.
fn vocabularies<'f>(files: &[&'f str]) -> Vec<Vec<&'f str>> {
    let of = |test: &dyn Fn(&str) -> bool| files.iter().copied().filter(|path| test(path)).collect::<Vec<_>>();
    let is_half =
        |path: &str| is_called(path, "vocab.json") || is_called(path, "merges.txt") || extension(path) == "spm";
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

/// A file that is an LFS pointer is as good as missing.
pub fn discount_pointers(model: &mut Selection, stored: &Stored) {
    for part in model.parts.iter_mut().filter(|part| part.is_listed && stored.is_preferred(&part.name)) {
        let matters = part.role != FileRole::Support || is_vocabulary(&part.name) || is_main_config(&part.name);
        part.is_listed = !(matters && stored.is_pointer(&part.name));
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
