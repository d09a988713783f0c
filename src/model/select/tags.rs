//! Giving each model of a repo its own tag, and choosing a model by a tag.

use std::collections::{HashMap, HashSet};

use super::part::{FileRole, ModelFormat, Selection, split_folder};
use super::shards::ShardSet;
use crate::base::names::repo::Repo;

/// What llama.cpp looks for when it is given no tag.
const DEFAULT_TAGS: [&str; 2] = ["Q4_K_M", "Q8_0"];
/// Ollama's word for no tag.
const LATEST: &str = "latest";
/// What a quantization's name starts with, before its first digit.
const QUANTIZATION_PREFIXES: [&str; 10] = ["Q", "IQ", "TQ", "F", "BF", "FP", "MXFP", "NVFP", "INT", "UINT"];

fn is_quantization(word: &str) -> bool {
    let (letters, rest) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(word.len()));
    rest.starts_with(|c: char| c.is_ascii_digit())
        && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && QUANTIZATION_PREFIXES.iter().any(|prefix| letters.eq_ignore_ascii_case(prefix))
}

/// The words of `text` that name a quantization, with their offsets. In `model_q4_0`, it is `q4_0`.
fn quantizations(text: &str) -> Vec<(usize, &str)> {
    let (mut found, mut end) = (Vec::new(), 0);
    for word in text.split(['-', '.', '/']) {
        end += word.len();
        let mut rest = Some(word);
        while let Some(ending) = rest.filter(|ending| !is_quantization(ending)) {
            rest = ending.bytes().position(|byte| byte == b'_').map(|before| &ending[before + 1..]);
        }
        found.extend(rest.map(|ending| (end - ending.len(), ending)));
        end += 1;
    }
    found
}

/// The quantization that a GGUF file's path names.
pub fn quantization_in(path: &str) -> Option<String> {
    quantizations(ShardSet::of(path).0.stem).last().map(|(_, word)| word.to_ascii_uppercase())
}

/// llama.cpp's test, except that the tag must be whole: `F16` is not in `BF16`, nor `K_M` in `Q4_K_M`.
fn has_tag(path: &str, tag: &str) -> bool {
    let (lower, tag) = (path.to_ascii_lowercase(), tag.to_ascii_lowercase());
    let is_inside_quantization =
        |at| quantizations(path).iter().any(|&(start, word)| start < at && at < start + word.len());
    let is_whole = |at: usize| {
        lower[at + tag.len()..].starts_with(['.', '-'])
            && !lower[..at].ends_with(char::is_alphanumeric)
            && !is_inside_quantization(at)
    };
    lower.match_indices(&tag).any(|(at, _)| is_whole(at))
}

/// A model, with the tag that it is listed under.
pub type Tagged<'a> = (&'a Selection<'a>, Option<&'a str>);

/// Whether a bare name means a GGUF model even though the repo has other weights too.
fn prefers_gguf(repo: &Repo) -> bool {
    repo.id().as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"gguf"))
}

/// The tags that GGUF models have among all the files of their commit, by first file.
pub type UpstreamTags = HashMap<String, String>;

/// Whether a file's name has only its quantization and words of its repo's name. Such a file is no variant of another.
pub fn is_plainly_named(repo: &Repo, path: &str) -> bool {
    const SEPARATORS: [char; 4] = ['-', '.', '_', '/'];
    let name = split_folder(ShardSet::of(path).0.stem).1;
    let is_in_repo = |word: &str| repo.id().split(SEPARATORS).any(|known| known.eq_ignore_ascii_case(word));
    quantizations(name).last().is_some_and(|&(start, word)| {
        let others = name[..start].split(SEPARATORS).chain(name[start + word.len()..].split(SEPARATORS));
        others.filter(|word| !word.is_empty()).all(is_in_repo)
    })
}

/// A different tag for each model: the one that it has `upstream`, or else the shortest that no earlier model has.
pub fn assign(repo: &Repo, models: &[&Selection], upstream: &UpstreamTags) -> Vec<Option<String>> {
    let mut is_bare_name_free = !(models.iter().any(|model| model.is_gguf()) && prefers_gguf(repo));
    let known = |model: &&Selection| upstream.get(model.first_file());
    let mut taken: HashSet<String> = models.iter().filter_map(known).map(|tag| tag.to_ascii_uppercase()).collect();
    let tag_of = |model: &&Selection| match model.is_gguf() {
        true => Some(known(model).cloned().unwrap_or_else(|| claim_tag(model.first_file(), &mut taken))),
        false => (!std::mem::take(&mut is_bare_name_free)).then(|| model.format.as_str().to_owned()),
    };
    models.iter().map(tag_of).collect()
}

/// The shortest tag that is free: the quantization, that with the word before it, the file's name, or its path.
fn claim_tag(path: &str, taken: &mut HashSet<String>) -> String {
    let stem = ShardSet::of(path).0.stem;
    let found = quantizations(stem);
    let (mut quantization, mut with_word_before) = (String::new(), "");
    if let Some(&(start, word)) = found.last() {
        quantization = word.to_ascii_uppercase();
        if let Some(before) = stem[..start].strip_suffix(['-', '.']) {
            with_word_before = &stem[before.rfind(['-', '/']).map_or(0, |end| end + 1)..start + word.len()];
        }
    }
    let mut tag = String::new();
    for candidate in [&quantization, with_word_before, split_folder(stem).1, stem, path] {
        // A name's own syntax must not be in its tag.
        tag = candidate.trim().replace(|c: char| c == '@' || c.is_control(), "_");
        let is_reserved = tag.is_empty() || tag.eq_ignore_ascii_case(LATEST) || format_named(&tag).is_some();
        if !is_reserved && taken.insert(tag.to_ascii_uppercase()) {
            break;
        }
    }
    // llama.cpp would choose this model for any other quantization in its file's name too.
    for (_, word) in found.iter().rev().skip(1).filter(|(start, _)| *start >= split_folder(stem).0.len()) {
        taken.insert(word.to_ascii_uppercase());
    }
    tag
}

fn format_named(tag: &str) -> Option<ModelFormat> {
    ModelFormat::ALL.into_iter().find(|format| tag.eq_ignore_ascii_case(format.as_str()))
}

/// How well a tag fits a model, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OwnTag,
    OwnTagInAnyCaseOrFormat,
    Path,
    FileName,
    PartOfName,
    None,
}

fn fit((model, own): Tagged, tag: &str, format: Option<ModelFormat>) -> Fit {
    // MLX keeps its weights in safetensors files.
    let stored_as = |format| if format == ModelFormat::Mlx { ModelFormat::Safetensors } else { format };
    let shards = || model.parts.iter().filter(|part| part.role == FileRole::Weights);
    if own == Some(tag) {
        Fit::OwnTag
    } else if own.is_some_and(|own| own.eq_ignore_ascii_case(tag))
        || format.map(stored_as) == Some(stored_as(model.format))
    {
        Fit::OwnTagInAnyCaseOrFormat
    } else if !model.is_gguf() || format.is_some() {
        Fit::None
    } else if shards().any(|part| part.name == tag) {
        Fit::Path
    } else if shards().any(|part| split_folder(&part.name).1.eq_ignore_ascii_case(tag)) {
        Fit::FileName
    } else if has_tag(model.first_file(), tag) {
        Fit::PartOfName
    } else {
        Fit::None
    }
}

/// The positions of the models that a tag fits best. A removal takes one only when it is the only one.
pub fn fitting(models: &[Tagged], tag: &str) -> Vec<usize> {
    let (format, mut best, mut positions) = (format_named(tag), Fit::PartOfName, Vec::new());
    for (position, model) in models.iter().enumerate() {
        let fit = fit(*model, tag, format);
        if fit < best {
            (best, positions) = (fit, Vec::new());
        }
        if fit == best {
            positions.push(position);
        }
    }
    // A model that is not listed under its quantization has left that tag to another, be that one cached or not.
    let has_left_it = |&position: &usize| {
        quantization_in(models[position].0.first_file()).is_some_and(|own| own.eq_ignore_ascii_case(tag))
    };
    if best == Fit::PartOfName && positions.iter().all(has_left_it) { Vec::new() } else { positions }
}

/// The position of the model that a name means. Where the name leaves a choice, a whole model comes first.
pub fn choose(models: &[Tagged], tag: Option<&str>) -> Option<usize> {
    let bare_name_rank = match tag {
        None if let Some(position) = models.iter().position(|(_, own)| own.is_none()) => return Some(position),
        None => None,
        Some(tag) if tag.eq_ignore_ascii_case(LATEST) => Some(usize::MAX),
        Some(tag) if format_named(tag) == Some(ModelFormat::Gguf) => None,
        Some(tag) => return fitting(models, tag).first().copied(),
    };
    let rank = |(position, (model, own)): (usize, &Tagged)| {
        let default = || DEFAULT_TAGS.iter().take_while(|tag| !has_tag(model.first_file(), tag)).count();
        let rank = if model.is_gguf() { 1 + default() } else { bare_name_rank.filter(|_| own.is_none())? };
        Some((!model.is_whole(), rank, position))
    };
    models.iter().enumerate().filter_map(rank).min().map(|(.., position)| position)
}
