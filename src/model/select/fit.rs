//! Which models a tag means.

use super::kind::{Kind, kind_of};
use super::part::{ModelFormat, Selection, Traits};
use super::shards::ShardSet;
use super::tags::{Listed, possible_tags, quantization_in};
use super::words::{is_among, quantizations, split_folder};

/// What llama.cpp looks for when it is given no tag.
const DEFAULT_TAGS: [&str; 2] = ["Q4_K_M", "Q8_0"];

/// How well a tag fits a model, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    OwnTag,
    OwnTagInAnyCase,
    Path,
    FileName,
    /// Its format, precision or folder, or a longer tag.
    Description,
    /// Only some words of its file's name, or a format that is stored as its own is.
    Loose,
    /// The name leaves the choice open.
    Any,
}

/// llama.cpp's test, except that the tag must be whole: `F16` is not in `BF16`, nor `K_M` in `Q4_K_M`.
pub fn has_tag(path: &str, tag: &str) -> bool {
    let (lower, tag) = (path.to_ascii_lowercase(), tag.to_ascii_lowercase());
    let is_inside_quantization = |at| quantizations(path).any(|(start, word)| start < at && at < start + word.len());
    let is_whole = |at: usize| {
        lower[at + tag.len()..].starts_with(['.', '-', '/'])
            && !lower[..at].ends_with(char::is_alphanumeric)
            && !is_inside_quantization(at)
    };
    lower.match_indices(&tag).any(|(at, _)| is_whole(at))
}

fn describes(model: &Selection, tag: &str) -> bool {
    let is_it = |word: &str| word.eq_ignore_ascii_case(tag);
    let by_traits = |it: &Traits| is_it(it.format_word) || is_it(&it.variant) || it.folder.split('/').any(is_it);
    model.traits.as_deref().is_some_and(by_traits)
        || is_it(model.format.as_str())
        || possible_tags(model).iter().any(|own| is_it(own))
}

/// Whether the tag is another word for its precision, as transformers.js has them, or for how it is stored.
fn is_synonym(model: &Selection, tag: &str) -> bool {
    let precision: &[&str] = match model.traits.as_ref().map(|traits| traits.variant.as_str()) {
        Some("") if model.format == ModelFormat::Onnx => &["fp32"],
        Some("quantized") => &["q8"],
        _ => &[],
    };
    is_among(tag, precision) || (is_among(tag, &["safetensors", "mlx"]) && model.first_file().ends_with(".safetensors"))
}

fn fit(listed: &Listed, tag: &str) -> Option<Fit> {
    let Listed { selection: model, tag: own, .. } = listed;
    let files = || model.weights().map(|part| &*part.name);
    let is_called = |path: &str| {
        let (name, stem) = (split_folder(path).1, ShardSet::of(path).0.stem);
        is_among(tag, &[path, name, stem, split_folder(stem).1]) && !is_among(tag, &["model", "gguf", "latest"])
    };
    let is_inside = |path: &str| path.strip_prefix(tag.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'));
    Some(if own == tag {
        Fit::OwnTag
    } else if own.eq_ignore_ascii_case(tag) {
        Fit::OwnTagInAnyCase
    } else if files().any(|path| path == tag) {
        Fit::Path
    } else if files().any(is_called) {
        Fit::FileName
    } else if describes(model, tag) || is_inside(model.first_file()) {
        Fit::Description
    } else if is_synonym(model, tag)
        || has_tag(model.first_file(), tag)
        || model.parts.iter().any(|it| !model.is_gguf() && it.name == tag)
    {
        Fit::Loose
    } else {
        return None;
    })
}

/// Whether a name leaves it to us which model it means. The address of a repo's README does so too.
fn is_open(tag: Option<&str>) -> bool {
    tag.is_none_or(|tag| is_among(tag, &["latest"]) || kind_of(tag) == Kind::Documentation)
}

/// The positions of the models that a tag fits best, and how well. A removal takes one only if it is the only one.
pub fn fitting<'m, 'a: 'm>(
    models: impl Iterator<Item = &'m Listed<'a>> + Clone,
    tag: Option<&str>,
) -> (Fit, Vec<usize>) {
    let positions = |test: &dyn Fn(&Listed) -> bool| -> Vec<usize> {
        models.clone().enumerate().filter(|(_, model)| test(model)).map(|(at, _)| at).collect()
    };
    let Some(tag) = tag.filter(|_| !is_open(tag)) else {
        // Ollama's `latest` is a GGUF model where there is one.
        let first = match tag {
            None => positions(&|model| model.is_bare),
            Some(_) => positions(&|model| model.selection.is_gguf()),
        };
        return (Fit::Any, if first.is_empty() { positions(&|_| true) } else { first });
    };
    let exact = positions(&|model| model.tag == tag);
    if !exact.is_empty() {
        return (Fit::OwnTag, exact);
    }
    let fits: Vec<Option<Fit>> = models.map(|model| fit(model, tag)).collect();
    let Some(best) = fits.iter().flatten().min().copied() else { return (Fit::Any, Vec::new()) };
    (best, (0..fits.len()).filter(|&at| fits[at] == Some(best)).collect())
}

/// Where a model stands among those that one name fits, from the first: the whole ones, and then llama.cpp's choice.
pub fn preference(model: &Listed, tag: Option<&str>) -> impl Ord + use<> {
    let Listed { selection, tag: own, is_bare } = model;
    let quantization = quantization_in(selection.first_file()).filter(|_| selection.is_gguf());
    let default = DEFAULT_TAGS.iter().take_while(|usual| quantization.as_deref() != Some(usual)).count();
    let is_variant = default < DEFAULT_TAGS.len() && !DEFAULT_TAGS.contains(&own.as_str());
    let is_other_format = selection.format != ModelFormat::Gguf && is_open(tag);
    (!selection.is_whole(), !is_bare, is_other_format, default, is_variant)
}

/// What a model is known by in other revisions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelKey {
    pub identity: String,
    pub format: ModelFormat,
    pub tag: String,
    pub is_bare: bool,
    is_adapter: bool,
}

impl ModelKey {
    pub fn of(Listed { selection, tag, is_bare }: &Listed) -> Self {
        Self {
            identity: selection.identity().into_owned(),
            format: selection.format,
            tag: tag.clone(),
            is_bare: *is_bare,
            is_adapter: selection.is_adapter(),
        }
    }

    /// The model of a newer revision that takes this one's place: the one with its files' names, or else with its tag.
    pub fn successor<'m, 'a: 'm>(&self, mut models: impl Iterator<Item = &'m Listed<'a>> + Clone) -> Option<usize> {
        // A repo's main model may change its format for one that the same loaders read.
        let is_main = |is_bare, format| is_bare && matches!(format, ModelFormat::Safetensors | ModelFormat::Pytorch);
        let has_tag = |new: &Listed| {
            (new.selection.format == self.format && new.tag.eq_ignore_ascii_case(&self.tag))
                || (is_main(self.is_bare, self.format) && is_main(new.is_bare, new.selection.format))
        };
        models
            .clone()
            .position(|new| new.selection.identity() == self.identity)
            .or_else(|| models.position(|new| has_tag(new) && new.selection.is_adapter() == self.is_adapter))
    }
}
