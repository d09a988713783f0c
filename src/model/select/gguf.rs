//! The GGUF models in a file list.

use std::collections::{HashMap, HashSet};

use super::contents::{Contents, GgufRole};
use super::part::{FileRole, ModelFormat, Part, Selection};
use super::shards::{self, BareNumbers, ShardSet};
use super::words::{has_word, is_among, parent, quantizations, split_folder, words};
use crate::base::names::repo::Repo;

const DRAFTERS: [&str; 6] = ["mtp", "eagle3", "dflash", "dspark", "draft", "drafter"];
const PROJECTORS: [&str; 2] = ["mmproj", "projector"];
const VOCODERS: [&str; 4] = ["vocoder", "wavtokenizer", "snac", "codec"];
/// Words that tell no file from another.
const FILLERS: [&str; 3] = ["model", "ggml", "gguf"];
/// The largest importance matrices have about this many bytes. A model that is named for one has more.
const LARGEST_IMATRIX: u64 = 2_000_000_000;
/// A real name has about ten.
const MOST_WORDS: usize = 24;

pub fn is_gguf(path: &str) -> bool {
    path.ends_with(".gguf")
}

fn stem(path: &str) -> &str {
    ShardSet::of(path).0.stem
}

/// The quantization that a file's path names, as it is written.
pub fn quantization_in(path: &str) -> Option<&str> {
    quantizations(stem(path)).last().map(|(_, word)| word)
}

/// The words of a path, but for its quantizations.
pub fn name_words(path: &str) -> impl Iterator<Item = &str> {
    fn before_quantization(piece: &str) -> &str {
        quantizations(piece).next().map_or(piece, |(start, _)| &piece[..start])
    }
    stem(path)
        .split(['-', '.', '/'])
        .flat_map(|piece| words(before_quantization(piece)))
        .filter(|it| !is_among(it, &FILLERS))
}

/// Whether a file's path has only a quantization and words of its repo's name. Such a file is the repo's own model.
pub fn is_plainly_named(repo: &Repo, path: &str) -> bool {
    let is_known = |word: &str| word == "UD" || words(repo.id()).any(|known| known.eq_ignore_ascii_case(word));
    name_words(path).all(is_known) && quantization_in(path).is_some()
}

/// Whether a file is named as a projector or a vocoder.
pub fn is_companion(path: &str) -> bool {
    is_gguf(path) && (has_word(path, &PROJECTORS) || has_word(path, &VOCODERS))
}

/// `None` where a drafter's word stands inside the name, as it does in the names of many whole models too.
fn role_by_name(repo: &Repo, path: &str, contents: &dyn Contents) -> Option<GgufRole> {
    let (folder, name) = split_folder(path);
    // A repo that is named for a vocoder or a drafter has that as its model.
    let repo_name = split_folder(repo.id()).1;
    let has = |marks: &[&str]| has_word(path, marks) && !has_word(repo_name, marks);
    let starts_as_drafter = |text: &str| words(text).next().is_some_and(|first| is_among(first, &DRAFTERS));
    // Many models have the word beside their quantization, but none starts with it.
    let is_named_as_imatrix = words(name).next().is_some_and(|first| is_among(first, &["imatrix"]))
        || (has_word(name, &["imatrix"]) && quantization_in(path).is_none());
    Some(if has_word(path, &PROJECTORS) {
        GgufRole::Projector
    } else if has(&VOCODERS) {
        GgufRole::Vocoder
    } else if has(&["tokenizer"]) {
        GgufRole::AudioTokenizer
    } else if folder.split('/').any(|part| is_among(part, &DRAFTERS))
        || (starts_as_drafter(name) && !starts_as_drafter(repo_name))
    {
        GgufRole::Drafter
    } else if is_named_as_imatrix && contents.size(path) < LARGEST_IMATRIX {
        GgufRole::Imatrix
    } else if has_word(name, &DRAFTERS) {
        return None;
    } else {
        GgufRole::Model
    })
}

/// The first number in the quantization: 4 for `Q4_K_M`, and 16 for `BF16`.
fn bit_width(path: &str) -> u8 {
    let mut numbers = quantization_in(path).unwrap_or_default().split(|c: char| !c.is_ascii_digit());
    numbers.find_map(|digits| digits.parse().ok()).unwrap_or(0)
}

fn lower_words(path: &str, keep: impl Fn(&str) -> bool) -> Vec<String> {
    name_words(split_folder(path).1).filter(|word| keep(word)).take(MOST_WORDS).map(str::to_lowercase).collect()
}

type ByBitWidth<'a> = Vec<(u8, &'a str)>;

/// The projectors, or the vocoders, of a file list.
struct Companions<'a> {
    /// By folder and by the name that they carry, with their bit widths. Of those with one width only the first counts.
    known: HashMap<(&'a str, Vec<String>), ByBitWidth<'a>>,
    /// The names that some model has too.
    carried: HashSet<Vec<String>>,
}

/// The runs of words in a model's name, the longest first.
fn runs(words: &[String]) -> impl Iterator<Item = &[String]> {
    (1..=words.len()).rev().flat_map(|length| words.windows(length))
}

impl<'a> Companions<'a> {
    fn new(paths: &[&'a str], models: &[Selection]) -> Self {
        let is_mark =
            |word: &str| is_among(word, &PROJECTORS) || is_among(word, &VOCODERS) || is_among(word, &["tokenizer"]);
        let names: Vec<Vec<String>> = paths.iter().map(|path| lower_words(path, |word| !is_mark(word))).collect();
        let (wanted, mut carried) = (names.iter().map(Vec::as_slice).collect::<HashSet<_>>(), HashSet::new());
        for model in models.iter().filter(|_| names.iter().any(|name| !name.is_empty())) {
            let own = lower_words(model.first_file(), |_| true);
            carried.extend(runs(&own).filter(|run| wanted.contains(run)).map(<[String]>::to_vec));
        }
        let mut known: HashMap<_, Vec<_>> = HashMap::new();
        for (&path, name) in paths.iter().zip(&names) {
            let (folder, bits) = (split_folder(path).0, bit_width(path));
            // A folder that is only for them serves the one above it.
            let folder = parent(folder).filter(|up| words(&folder[up.len()..]).all(is_mark)).unwrap_or(folder);
            let alike = known.entry((folder, carried.get(name).cloned().unwrap_or_default())).or_default();
            if alike.iter().all(|(width, _)| *width != bits) {
                alike.push((bits, path));
            }
        }
        Self { known, carried }
    }

    /// Of those in the deepest folder on the model's path: one that carries its name, or else one that carries no
    /// model's. Then the nearest in bit width.
    fn best_for(&self, model: &'a str) -> Option<&'a str> {
        let own = if self.carried.is_empty() { Vec::new() } else { lower_words(model, |_| true) };
        let names: Vec<&[String]> = runs(&own).filter(|run| self.carried.contains(*run)).chain([&[][..]]).collect();
        let mut folders = std::iter::successors(Some(split_folder(model).0), |folder| parent(folder));
        let alike =
            folders.find_map(|folder| names.iter().find_map(|name| self.known.get(&(folder, name.to_vec()))))?;
        let bits = bit_width(model);
        alike.iter().min_by_key(|(width, _)| width.abs_diff(bits)).map(|(_, path)| *path)
    }
}

/// Those of `unsure` that are much smaller than the model whose name they have, but for the drafter's word.
fn small_twins<'a>(unsure: &[&'a str], models: &[&str], contents: &dyn Contents) -> HashSet<&'a str> {
    let key = |path: &str| lower_words(path, |word| !is_among(word, &DRAFTERS));
    let mut smallest: HashMap<Vec<String>, u64> = HashMap::new();
    for model in models.iter().filter(|model| !unsure.is_empty() && unsure.binary_search(model).is_err()) {
        let size = contents.size(model);
        smallest.entry(key(model)).and_modify(|least| *least = size.min(*least)).or_insert(size);
    }
    let is_small = |path: &&str| {
        !ShardSet::of(path).0.is_split()
            && smallest.get(&key(path)).is_some_and(|model| contents.size(path) < model / 2)
    };
    unsure.iter().copied().filter(is_small).collect()
}

/// One for each file or set of shards, in the order of their paths.
pub fn models<'a>(repo: &Repo, paths: &[&'a str], contents: &dyn Contents) -> Vec<Selection<'a>> {
    let (mut weights, mut unsure, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for &path in paths.iter().filter(|path| is_gguf(path)) {
        let by_name = role_by_name(repo, path, contents);
        let may_be_model = by_name.is_none_or(|role| role == GgufRole::Model);
        let is_worth_reading = may_be_model && !is_plainly_named(repo, path) && !ShardSet::of(path).0.is_split();
        match is_worth_reading
            .then(|| contents.gguf_role(path))
            .flatten()
            .filter(|role| *role != GgufRole::Model)
            .or(by_name)
        {
            Some(GgufRole::Model) => weights.push(path),
            Some(role) => others.push((role, path)),
            None => {
                weights.push(path);
                unsure.push(path);
            }
        }
    }
    let drafters = small_twins(&unsure, &weights, contents);
    weights.retain(|path| !drafters.contains(path));
    let select = |(_, parts)| Selection { format: ModelFormat::Gguf, parts, traits: None, left_out: Vec::new() };
    let mut models: Vec<Selection> = shards::sets(&weights, BareNumbers::AreNames).into_iter().map(select).collect();
    for (kind, role) in [
        (GgufRole::Projector, FileRole::Projector),
        (GgufRole::Vocoder, FileRole::Vocoder),
        (GgufRole::AudioTokenizer, FileRole::Vocoder),
    ] {
        let paths: Vec<&str> = others.iter().filter(|(found, _)| *found == kind).map(|(_, path)| *path).collect();
        if paths.is_empty() {
            continue;
        }
        let companions = Companions::new(&paths, &models);
        for model in &mut models {
            let first = model.parts.iter().find_map(|part| match part.name {
                std::borrow::Cow::Borrowed(path) => Some(path),
                std::borrow::Cow::Owned(_) => None,
            });
            model.parts.extend(first.and_then(|first| companions.best_for(first)).map(|path| Part::listed(path, role)));
        }
    }
    models
}
