//! Giving each model of a repo a tag of its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::gguf::name_words;
use super::kind::{is_format_folder, package_of};
use super::part::{ModelFormat, Selection, Traits};
use super::shards::ShardSet;
use super::words::{has_word, is_among, quantizations, split_folder};
use super::{folder, gguf};
use crate::base::names::repo::Repo;

/// Tags that mean a choice among models, and so are no GGUF's own. `latest` is Ollama's word for no tag.
const RESERVED: [&str; 10] =
    ["latest", "gguf", "diffusers", "safetensors", "mlx", "pytorch", "onnx", "coreml", "ggml", "other"];

/// A model, with the name that it is listed under.
#[derive(Clone, Debug)]
pub struct Listed<'a> {
    pub selection: Selection<'a>,
    pub tag: String,
    /// Whether it is the repo's one main model, which is listed with no tag.
    pub is_bare: bool,
}

impl Listed<'_> {
    pub fn into_owned(self) -> Listed<'static> {
        Listed { selection: self.selection.into_owned(), tag: self.tag, is_bare: self.is_bare }
    }
}

/// The quantization as a tag. unsloth's dynamic quantizations are others than llama.cpp's of the same name.
pub fn quantization_tag(path: &str) -> Option<String> {
    let stem = ShardSet::of(path).0.stem;
    let (start, word) = quantizations(stem).last()?;
    let is_dynamic = stem[..start].strip_suffix("UD-").is_some_and(|before| !before.ends_with(char::is_alphanumeric));
    Some([if is_dynamic { "UD-" } else { "" }, &word.to_ascii_uppercase()].concat())
}

fn gguf_tags(path: &str) -> Vec<String> {
    let stem = ShardSet::of(path).0.stem;
    let mut tags = Vec::from_iter(quantization_tag(path));
    if let Some((start, word)) = quantizations(stem).last() {
        let before =
            stem[..start].strip_suffix(['-', '.']).map(|before| before.rfind(['-', '/']).map_or(0, |end| end + 1));
        // A dynamic quantization is never described by the plain one's name.
        let whole = start + word.len() - tags[0].len();
        tags.extend([&stem[whole..], &stem[before.unwrap_or(start)..start + word.len()]].map(str::to_owned));
    }
    tags.extend([split_folder(stem).1, stem].map(str::to_owned));
    tags.retain(|tag| !is_among(tag, &RESERVED));
    tags
}

fn joined(parts: &[&str]) -> String {
    parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join("-")
}

/// The folders on a model's path that say more than its format.
fn telling_folders(traits: &Traits) -> Vec<&str> {
    traits.folder.split('/').filter(|name| !is_format_folder(name)).collect()
}

fn folder_tags(model: &Selection, traits: &Traits) -> Vec<String> {
    let Traits { format_word, name, variant, .. } = traits;
    let name = if model.format == ModelFormat::Ggml { name.strip_prefix("ggml-").unwrap_or(name) } else { name };
    let (own, folders) = (joined(&[name, variant]), telling_folders(traits));
    let mut tags = vec![own.clone()];
    if let Some(last) = folders.last() {
        tags.retain(|_| !name.is_empty());
        tags.extend([joined(&[last, variant]), joined(&[last, &own]), joined(&[&folders.join("/"), &own])]);
    }
    let with_format: Vec<String> = tags.iter().map(|tag| joined(&[format_word, tag])).collect();
    tags.extend(with_format);
    tags.push(joined(&[traits.folder.trim_end_matches('/'), &own]));
    tags.retain(|tag| !tag.is_empty() && (tag == format_word || !is_among(tag, &RESERVED)));
    tags
}

/// The tags that describe a model, from the shortest.
pub fn possible_tags(model: &Selection) -> Vec<String> {
    let tags = model.traits.as_ref().map_or_else(|| gguf_tags(model.first_file()), |traits| folder_tags(model, traits));
    tags.iter().map(|tag| spelled(tag)).filter(|tag| !tag.is_empty()).collect()
}

/// A name's own syntax must not be in its tag, which is also one word to a shell.
fn spelled(tag: &str) -> String {
    tag.trim().trim_start_matches('/').replace(|c: char| c == '@' || c.is_control() || c.is_whitespace(), "_")
}

/// The first of a model's tags that `is_free`, or else the path of one of its files.
pub fn first_free(model: &Selection, is_free: &mut dyn FnMut(&str) -> bool) -> String {
    let paths =
        model.weights().map(|part| spelled(package_of(&part.name).map_or(&part.name, |it| it.0.trim_end_matches('/'))));
    let numbered = (2..).map(|number| format!("{}-{number}", spelled(model.first_file())));
    possible_tags(model).into_iter().chain(paths).chain(numbered).find(|tag| is_free(tag)).unwrap_or_default()
}

/// Of GGUF files with one quantization, the one whose name the others only add to, as `m` is for `m-imat`.
fn base_among(rivals: &[usize], models: &[Selection]) -> Option<usize> {
    let words_of = |at: usize| name_words(models[at].first_file()).map(str::to_lowercase).collect::<BTreeSet<_>>();
    let all: Vec<_> = rivals.iter().map(|&at| (words_of(at), at)).collect();
    let (fewest, at) = all.iter().min_by_key(|(words, _)| words.len())?;
    all.iter().all(|(words, _)| fewest.is_subset(words)).then_some(*at)
}

/// Gives each model the shortest tag that fits no other as well.
pub fn assign<'a>(repo: &Repo, models: Vec<Selection<'a>>) -> Vec<Listed<'a>> {
    let mut tags: Vec<Option<String>> = vec![None; models.len()];
    let mut rivals: Vec<(String, usize)> = Vec::new();
    for (at, model) in models.iter().enumerate() {
        let shortest = if model.is_gguf() {
            quantization_tag(model.first_file())
        } else {
            possible_tags(model).into_iter().next()
        };
        rivals.extend(shortest.map(|tag| (tag, at)));
    }
    rivals.sort_unstable_by(|a, b| {
        a.0.bytes()
            .map(|it| it.to_ascii_lowercase())
            .cmp(b.0.bytes().map(|it| it.to_ascii_lowercase()))
            .then(a.1.cmp(&b.1))
    });
    for alike in rivals.chunk_by(|a, b| a.0.eq_ignore_ascii_case(&b.0)) {
        let winner = match alike {
            [(_, only)] => Some(*only),
            _ => {
                let ggufs: Vec<usize> = alike.iter().map(|(_, at)| *at).filter(|&at| models[at].is_gguf()).collect();
                let is_plain_format = models[alike[0].1].traits.as_ref().is_some_and(|it| it.format_word == alike[0].0);
                base_among(&ggufs, &models).or(is_plain_format.then_some(alike[0].1))
            }
        };
        alike.iter().filter(|(_, at)| Some(*at) == winner).for_each(|(tag, at)| tags[*at] = Some(tag.clone()));
    }
    if tags.contains(&None) {
        let mut users: HashMap<String, usize> = HashMap::new();
        for model in &models {
            let own: HashSet<String> = possible_tags(model).iter().map(|tag| tag.to_lowercase()).collect();
            own.into_iter().for_each(|tag| *users.entry(tag).or_default() += 1);
        }
        let mut taken: HashSet<String> = tags.iter().flatten().map(|tag| tag.to_lowercase()).collect();
        for (tag, model) in tags.iter_mut().zip(&models).filter(|(tag, _)| tag.is_none()) {
            let is_free = &mut |tag: &str| {
                let tag = tag.to_lowercase();
                !is_among(&tag, &RESERVED) && users.get(&tag).is_none_or(|count| *count == 1) && taken.insert(tag)
            };
            *tag = Some(first_free(model, is_free));
        }
    }
    let bare = bare_model(repo, &models);
    let list = |(at, (selection, tag)): (usize, (_, Option<String>))| Listed {
        selection,
        tag: tag.unwrap_or_default(),
        is_bare: bare == Some(at),
    };
    models.into_iter().zip(tags).enumerate().map(list).collect()
}

/// The best model that is not GGUF, unless it has an equal, or its place or precision says that it is one of several.
fn bare_model(repo: &Repo, models: &[Selection]) -> Option<usize> {
    let at = models.iter().position(|model| !model.is_gguf())?;
    let (model, traits) = (&models[at], models[at].traits.as_deref()?);
    let is_one_of_several = !traits.variant.is_empty()
        || !telling_folders(traits).is_empty()
        || model.format == ModelFormat::Ggml
        || models.get(at + 1).is_some_and(|next| folder::rank(next) == folder::rank(model));
    let is_about_gguf = at > 0 && has_word(repo.id(), &["gguf"]);
    (!is_one_of_several && !is_about_gguf).then_some(at)
}

/// The quantization that a GGUF file's path names.
pub fn quantization_in(path: &str) -> Option<String> {
    gguf::quantization_in(path).map(str::to_ascii_uppercase)
}
