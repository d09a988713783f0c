//! The GGUF models in a file list, as llama.cpp sees them.

use std::collections::HashMap;

use super::part::{FileRole, ModelFormat, Part, Selection, split_folder};
use super::shards::{self, ShardSet};

const PROJECTOR: &str = "mmproj";
/// Projectors, importance matrices and drafts. Only lower case counts: `-MTP-` is part of many models' names.
const NOT_MODELS: [&str; 6] = [PROJECTOR, "imatrix", "mtp-", "eagle3-", "dflash-", "dspark-"];

pub fn is_gguf(path: &str) -> bool {
    path.ends_with(".gguf")
}

pub fn is_projector(path: &str) -> bool {
    is_gguf(path) && split_folder(path).1.contains(PROJECTOR)
}

/// The first number in the name's last word: 4 for `Q4_K_M`, and 16 for `BF16`.
fn bit_width(path: &str) -> u8 {
    let stem = ShardSet::of(path).0.stem;
    let last_word = stem.rsplit_once(['-', '.']).map(|(_, word)| word);
    let tag = last_word.filter(|word| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
    let mut numbers = tag.unwrap_or_default().split(|c: char| !c.is_ascii_digit());
    numbers.find_map(|digits| digits.parse().ok()).unwrap_or(0)
}

/// The projectors of each folder, with their bit widths. Of those with one width, only the first can be chosen.
#[derive(Default)]
struct Projectors<'a> {
    folders: HashMap<&'a str, usize>,
    in_folder: Vec<Vec<(u8, &'a str)>>,
}

impl<'a> Projectors<'a> {
    fn add(&mut self, path: &'a str) {
        let (position, bits) =
            (*self.folders.entry(split_folder(path).0).or_insert(self.in_folder.len()), bit_width(path));
        match self.in_folder.get_mut(position) {
            Some(known) if known.iter().any(|(width, _)| *width == bits) => {}
            Some(known) => known.push((bits, path)),
            None => self.in_folder.push(vec![(bits, path)]),
        }
    }

    /// The one in the deepest folder on the model's path, and there the nearest in bit width.
    fn best_for(&self, model: &str) -> Option<&'a str> {
        let mut folder = split_folder(model).0;
        while !self.folders.contains_key(folder) {
            folder = split_folder(folder.strip_suffix('/')?).0;
        }
        let bits = bit_width(model);
        self.in_folder[self.folders[folder]].iter().min_by_key(|(width, _)| width.abs_diff(bits)).map(|(_, path)| *path)
    }
}

/// One for each file or set of shards, in the order of their paths.
pub fn models<'a>(paths: &[&'a str]) -> Vec<Selection<'a>> {
    let (mut projectors, mut weights, mut models) = (Projectors::default(), Vec::new(), Vec::new());
    for &path in paths.iter().filter(|path| is_gguf(path)) {
        match NOT_MODELS.into_iter().find(|mark| split_folder(path).1.contains(mark)) {
            Some(PROJECTOR) => projectors.add(path),
            Some(_) => {}
            None => weights.push(path),
        }
    }
    for (_, mut parts) in shards::sets(&weights) {
        if let Some(path) = projectors.best_for(&parts[0].name) {
            parts.push(Part::listed(path, FileRole::Projector));
        }
        models.push(Selection { format: ModelFormat::Gguf, parts });
    }
    models
}
