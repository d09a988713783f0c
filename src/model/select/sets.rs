//! The sets of weights in one folder: a file, its shards, an ONNX graph with its data, or a Core ML package.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::Contents;
use super::kind::{Storage, graph_of, is_index, package_of};
use super::part::{FileRole, Part};
use super::shards::{self, BareNumbers};
use super::words::{extension, split_folder};
use crate::base::repo_path::RepoPath;

/// Weights that are saved together, with the files that are theirs alone.
#[derive(Clone)]
pub struct WeightSet<'a> {
    pub storage: Storage,
    /// Its file's name without the folder, the shard's number and the extension.
    pub stem: &'a str,
    pub parts: Vec<Part<'a>>,
}

impl WeightSet<'_> {
    pub fn size(&self, contents: &dyn Contents) -> u64 {
        let sizes = self.parts.iter().filter(|part| part.is_listed).map(|part| contents.size(&part.name));
        sizes.fold(0, u64::saturating_add)
    }
}

/// The files of one folder.
#[derive(Default)]
pub struct Listing<'a> {
    pub weights: BTreeMap<Storage, Vec<&'a str>>,
    /// All else that a loader may read.
    pub others: BTreeSet<&'a str>,
}

pub struct Grouper<'c, 'a> {
    /// Every file of the list, sorted.
    pub paths: &'c [&'a str],
    pub contents: &'c dyn Contents,
}

fn stem_of(path: &str) -> &str {
    let name = split_folder(path.trim_end_matches('/')).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl<'a> Grouper<'_, 'a> {
    /// Sorts a folder's weights into sets, and takes from its other files those that belong to one set.
    pub fn sets(&self, folder: &str, listing: &mut Listing<'a>) -> Vec<WeightSet<'a>> {
        let mut sets = Vec::new();
        for (&storage, paths) in &listing.weights {
            match storage {
                Storage::Onnx => sets.append(&mut self.graphs(folder, paths, &mut listing.others)),
                Storage::CoreMl => sets.append(&mut packages(paths)),
                Storage::Other("openvino") => sets.append(&mut self.pairs(storage, paths)),
                _ => sets.append(&mut self.shards(folder, storage, paths, &listing.others)),
            }
        }
        listing.others.retain(|path| !is_index(path));
        for set in &mut sets {
            // Piper's voice.onnx.json.
            let prefix = format!("{}.", set.parts[0].name);
            let start = self.paths.partition_point(|path| *path < prefix.as_str());
            for &path in self.paths[start..].iter().take_while(|path| path.starts_with(&prefix)) {
                if listing.others.remove(path) {
                    let part = Part::listed(path, FileRole::Support);
                    set.parts.push(Part { is_required: extension(path) == "json", ..part });
                }
            }
        }
        sets
    }

    fn find(&self, path: &str) -> Option<&'a str> {
        self.paths.binary_search(&path).ok().map(|index| self.paths[index])
    }

    /// A file that an index or a graph names. `None` for a name that leaves the repo, or that upstream does not have.
    fn named(&self, folder: &str, name: &str) -> Option<Part<'a>> {
        let path = RepoPath::new(format!("{folder}{name}")).ok()?.to_string_lossy().into_owned();
        match self.find(&path) {
            Some(path) => Some(Part::listed(path, FileRole::Weights)),
            None => (!self.contents.is_whole_list()).then(|| Part::lacking(path, FileRole::Weights)),
        }
    }

    fn add_named(&self, set: &mut WeightSet<'a>, folder: &str, names: &BTreeSet<String>) {
        let known: BTreeSet<String> = set.parts.iter().map(|part| part.name.to_string()).collect();
        set.parts
            .extend(names.iter().filter_map(|name| self.named(folder, name)).filter(|it| !known.contains(&*it.name)));
    }

    fn graphs(&self, folder: &str, paths: &[&'a str], others: &mut BTreeSet<&'a str>) -> Vec<WeightSet<'a>> {
        let mut sets: BTreeMap<&str, WeightSet> = BTreeMap::new();
        for (&path, graph) in paths.iter().filter_map(|path| Some((path, graph_of(path)?))) {
            let set = sets.entry(graph).or_insert_with(|| {
                let lacking = (graph != path).then(|| Part::lacking(graph.to_owned(), FileRole::Weights));
                WeightSet { storage: Storage::Onnx, stem: stem_of(graph), parts: Vec::from_iter(lacking) }
            });
            set.parts.push(Part::listed(path, FileRole::Weights));
        }
        // Data of any other name would be among the files of no known kind.
        let is_plain_text = |path: &&str| matches!(extension(path), "json" | "txt" | "jinja" | "py" | "yaml" | "model");
        let may_have_data = !self.contents.is_whole_list() || !others.iter().all(is_plain_text);
        let is_alone = sets.len() == 1;
        for (graph, set) in sets.iter_mut().filter(|_| may_have_data) {
            let mut names = self.contents.external_data(graph);
            // diffusers' name for it, which spares reading the graph before the download.
            if is_alone && others.contains(format!("{folder}weights.pb").as_str()) {
                names.insert("weights.pb".into());
            }
            self.add_named(set, folder, &names);
            set.parts.iter().filter_map(|part| self.find(&part.name)).for_each(|path| _ = others.remove(path));
        }
        sets.into_values().collect()
    }

    /// OpenVINO's graph, and its weights of the same name.
    fn pairs(&self, storage: Storage, paths: &[&'a str]) -> Vec<WeightSet<'a>> {
        let stems: BTreeSet<&str> = paths.iter().filter_map(|path| Some(path.rsplit_once('.')?.0)).collect();
        let part = |path: String| match self.find(&path) {
            Some(path) => Part::listed(path, FileRole::Weights),
            None => Part::lacking(path, FileRole::Weights),
        };
        let set = |stem: &'a str| {
            let parts = ["xml", "bin"].map(|ending| part(format!("{stem}.{ending}"))).into();
            WeightSet { storage, stem: split_folder(stem).1, parts }
        };
        stems.into_iter().map(set).collect()
    }

    fn shards(
        &self,
        folder: &str,
        storage: Storage,
        paths: &[&'a str],
        others: &BTreeSet<&'a str>,
    ) -> Vec<WeightSet<'a>> {
        let numbers = match self.contents.is_whole_list() {
            _ if !storage.is_tensors() && storage != Storage::Other("mlc") => BareNumbers::AreNames,
            true => BareNumbers::InWholeList,
            false => BareNumbers::InPartialList,
        };
        let mut sets: Vec<WeightSet> = Vec::new();
        for (set, parts) in shards::sets(paths, numbers) {
            sets.push(WeightSet { storage, stem: split_folder(set.stem).1, parts });
        }
        let is_for_these = |index: &&str| {
            let indexed = index.split_once(".index.").map_or("", |(indexed, _)| extension(indexed));
            paths.iter().any(|path| extension(path) == indexed)
        };
        for index in others.iter().copied().filter(|path| is_index(path)).filter(is_for_these) {
            self.apply_index(folder, index, &mut sets);
        }
        sets
    }

    /// Gives an index to the set that it is for, with the other files that it names.
    fn apply_index(&self, folder: &str, index: &'a str, sets: &mut Vec<WeightSet<'a>>) {
        // model.safetensors.index.json, or model.safetensors.index.fp16.json.
        let Some((indexed, rest)) = split_folder(index).1.split_once(".index.") else { return };
        let (stem, variant) = (stem_of(indexed), rest.strip_suffix(".json").unwrap_or_default());
        let spellings = match variant {
            "" => [stem.to_owned(), indexed.to_owned()],
            _ => [format!("{stem}.{variant}"), format!("{indexed}.{variant}")],
        };
        let is_namesake = |set: &WeightSet| {
            let first = &set.parts[0].name;
            let after_number = first.rsplit('.').nth(1).is_some_and(|before| before == variant) && set.stem == stem;
            spellings.iter().any(|it| it == set.stem) || after_number
        };
        let is_single = |set: &WeightSet| set.parts.len() == 1 && set.stem == stem_of(&set.parts[0].name);
        // A loader takes a plain model.safetensors first, whatever an index beside it says.
        let names = match sets.iter().any(|set| is_namesake(set) && is_single(set)) && sets.len() == 1 {
            true => BTreeSet::new(),
            false => self.contents.indexed_files(index),
        };
        let is_named = |set: &WeightSet| set.parts.iter().any(|part| names.contains(split_folder(&part.name).1));
        let by_name =
            sets.iter().position(|set| is_namesake(set) && !is_single(set)).or(sets.iter().position(is_namesake));
        let owner = match by_name.filter(|&at| is_named(&sets[at])).or(sets.iter().position(is_named)) {
            Some(owner) => owner,
            // It is not here to be read, or is left over from another build.
            None => match by_name {
                Some(owner) => {
                    let is_required = !is_single(&sets[owner]);
                    return sets[owner].parts.push(Part { is_required, ..Part::listed(index, FileRole::Support) });
                }
                None if names.is_empty() && variant.is_empty() && !sets.is_empty() => 0,
                None => {
                    return sets
                        .iter_mut()
                        .take(usize::from(variant.is_empty()))
                        .for_each(|it| it.parts.push(Part::listed(index, FileRole::Support)));
                }
            },
        };
        let mut merged = sets.remove(owner);
        for set in sets.extract_if(.., |set| is_named(set) || (names.is_empty() && set.stem != "consolidated")) {
            merged.parts.extend(set.parts);
        }
        self.add_named(&mut merged, folder, &names);
        merged.parts.push(Part { is_required: !names.is_empty(), ..Part::listed(index, FileRole::Support) });
        merged.stem = if by_name.is_some() { merged.stem } else { stem };
        sets.insert(owner.min(sets.len()), merged);
    }
}

fn packages<'a>(paths: &[&'a str]) -> Vec<WeightSet<'a>> {
    let (mut sets, mut previous): (Vec<WeightSet>, _) = (Vec::new(), "");
    for &path in paths {
        let (package, needs) = package_of(path).unwrap_or((path, &[]));
        if std::mem::replace(&mut previous, package) != package {
            let needed = needs.iter().map(|name| [package, name].concat());
            let lacking = needed.filter(|needed| paths.binary_search(&needed.as_str()).is_err());
            let parts = lacking.map(|name| Part::lacking(name, FileRole::Weights)).collect();
            sets.push(WeightSet { storage: Storage::CoreMl, stem: stem_of(package), parts });
        }
        sets.last_mut().into_iter().for_each(|set| set.parts.push(Part::listed(path, FileRole::Weights)));
    }
    sets
}
