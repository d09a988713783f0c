//! Putting the sets of weights in one folder together: a model may have several parts, and come in several precisions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::contents::Contents;
use super::kind::{MLC_STEM, Storage};
use super::part::{FileRole, Part};
use super::sets::WeightSet;
use super::words::{has_word, is_among, split_precision, starts_with_any, words};

/// A file up to this size costs nothing if it is taken in vain.
pub const SMALL: u64 = 100_000_000;
/// Nothing larger is taken for what its name suggests alone.
pub const MODERATE: u64 = 1_000_000_000;

/// The names that loaders look for.
const USUAL_STEMS: [&str; 16] = [
    "model",
    "pytorch_model",
    "diffusion_pytorch_model",
    "diffusion_flax_model",
    "open_clip_model",
    "open_clip_pytorch_model",
    "tf_model",
    "flax_model",
    "rust_model",
    "saved_model",
    "openvino_model",
    "weights",
    "out",
    "output",
    "model.safetensors",
    MLC_STEM,
];
/// Usual too, but for other weights than those of the same folder's `model`.
const SECOND_STEMS: [&str; 2] = ["adapter_model", "consolidated"];
/// A name that ends in one of these is a few layers on top of a model.
const HEADS: [&str; 16] = [
    "linear",
    "head",
    "heads",
    "projector",
    "projection",
    "proj",
    "pooler",
    "dense",
    "stats",
    "embeds",
    "speakers",
    "voices",
    "conds",
    "conditionals",
    "trainables",
    "mtp",
];
/// Parts that may stand anywhere in a word, as in `TextDecoder`.
const PART_STEMS: [&str; 9] =
    ["encode", "decode", "joiner", "vocoder", "tokenizer", "spectrogram", "process", "predictor", "estimator"];
const PART_WORDS: [&str; 19] = [
    "vision",
    "visual",
    "text",
    "textual",
    "language",
    "audio",
    "embed",
    "embedding",
    "embeddings",
    "unet",
    "vae",
    "joint",
    "codec",
    "gan",
    "hifigan",
    "bigvgan",
    "vocos",
    "transformer",
    "prior",
];
/// Words that only tell one part from another.
const PART_DETAILS: [&str; 14] = [
    "model", "tokens", "merged", "with", "past", "cached", "uncached", "prompt", "mask", "inputs", "prepare", "image",
    "speech", "openvino",
];

/// One model's weights, before the folder's other files join them.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub storage: Storage,
    /// Empty where its files are called what every model's are.
    pub name: String,
    pub variant: String,
    pub parts: Vec<Part<'a>>,
}

impl Candidate<'_> {
    pub fn size(&self, contents: &dyn Contents) -> u64 {
        let weights = self.parts.iter().filter(|part| part.is_listed && part.role == FileRole::Weights);
        weights.map(|part| contents.size(&part.name)).fold(0, u64::saturating_add)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Usual,
    Head,
    Part,
    Own,
}

struct Piece<'a> {
    set: WeightSet<'a>,
    naming: Naming,
    /// The stem without the variant.
    base: &'a str,
    variant: &'a str,
}

fn is_part_word(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    is_among(word, &PART_WORDS) || PART_STEMS.iter().any(|stem| lower.contains(stem))
}

/// Whether a file or folder is named as one part of a model.
pub fn names_part(name: &str) -> bool {
    words(name).any(is_part_word)
}

/// Whether a part can be a model's main one, so that parts which include it need no other weights.
fn is_core(base: &str) -> bool {
    let is_main =
        |word: &str| word.to_ascii_lowercase().contains("decoder") || is_among(word, &["language", "text", "unet"]);
    words(base).any(is_main) && !has_word(base, &["vae", "codec"])
}

impl<'a> Piece<'a> {
    fn new(set: WeightSet<'a>, contents: &dyn Contents) -> Self {
        let (stem, (base, variant)) = (set.stem, split_precision(set.stem));
        let after_usual = |usual: &&str| {
            let rest = stem.strip_prefix(usual)?;
            let is_variant = rest.starts_with('.') || (rest.starts_with(['_', '-']) && set.storage == Storage::Onnx);
            (rest.is_empty() || is_variant || base == *usual).then(|| stem.split_at(usual.len()))
        };
        let is_head = words(base).next_back().is_some_and(|last| is_among(last, &HEADS))
            || starts_with_any(base, &["speakers_", "speaker_emb"])
            || base == "classifier";
        let (naming, base, variant) =
            match USUAL_STEMS.iter().chain(&SECOND_STEMS).filter_map(after_usual).max_by_key(|it| it.0.len()) {
                _ if is_head && set.size(contents) <= MODERATE => (Naming::Head, base, variant),
                Some((base, rest)) if !names_part(rest) => {
                    (Naming::Usual, base, rest.trim_start_matches(['.', '_', '-']))
                }
                _ if names_part(base) && set.storage != Storage::Ggml => (Naming::Part, base, variant),
                _ => (Naming::Own, base, variant),
            };
        Self { set, naming, base, variant }
    }

    /// The words that say which model a part is of, and those that say which part it is.
    fn family_and_part(&self) -> (String, String) {
        let (part, family): (Vec<_>, Vec<_>) =
            words(self.base).partition(|it| is_part_word(it) || is_among(it, &PART_DETAILS));
        (family.join("-"), part.join("-").to_ascii_lowercase())
    }

    fn alone(&self) -> Candidate<'a> {
        let name = match self.naming {
            Naming::Usual if SECOND_STEMS.contains(&self.base) => self.base.trim_end_matches("_model"),
            Naming::Usual => "",
            _ => self.base,
        };
        Candidate {
            storage: self.set.storage,
            name: name.into(),
            variant: self.variant.into(),
            parts: self.set.parts.clone(),
        }
    }
}

/// Each part in each of its precisions.
#[derive(Default)]
struct Parts<'p, 'a>(BTreeMap<&'a str, Vec<&'p Piece<'a>>>);

impl<'p, 'a> Parts<'p, 'a> {
    fn of(pieces: impl IntoIterator<Item = &'p Piece<'a>>) -> Self {
        let mut parts = Self::default();
        pieces.into_iter().for_each(|piece| parts.0.entry(piece.base).or_default().push(piece));
        parts
    }

    /// Of each part the one in that precision, or else the plain one, or else any.
    fn in_variant(&self, variant: &str) -> impl Iterator<Item = &'p Piece<'a>> {
        let rank = move |piece: &&Piece| (piece.variant != variant, !piece.variant.is_empty());
        self.0.values().filter_map(move |alike| alike.iter().copied().min_by_key(rank))
    }

    fn models(&self, name: &str, tag: &str) -> Vec<Candidate<'a>> {
        let variants: BTreeSet<&str> = self.0.values().flatten().map(|piece| piece.variant).collect();
        // A part that has only the plain precision makes no plain model of the others.
        let is_real = |variant: &&&str| {
            !variant.is_empty() || variants.len() == 1 || self.in_variant("").all(|piece| piece.variant.is_empty())
        };
        let model = |variant: &&str| {
            let mut pieces: Vec<&Piece> = self.in_variant(variant).collect();
            let storage = pieces.iter().map(|piece| piece.set.storage).min()?;
            pieces.sort_by_key(|piece| piece.variant != *variant);
            let parts = pieces.iter().flat_map(|piece| piece.set.parts.iter().cloned()).collect();
            let variant = [tag, variant].iter().filter(|it| !it.is_empty()).copied().collect::<Vec<_>>().join("_");
            Some(Candidate { storage, name: name.into(), variant, parts })
        };
        variants.iter().filter(is_real).take(MOST_VARIANTS).filter_map(model).collect()
    }

    /// The same, where a merged decoder is a second copy of the two that it was made from.
    fn models_by_decoder(self, name: &str) -> Vec<Candidate<'a>> {
        let merged: Vec<&str> = self.0.keys().filter_map(|base| base.strip_suffix("_merged")).collect();
        let is_unmerged = |base: &str| merged.contains(&base.replace("_with_past", "").as_str());
        if !self.0.keys().any(|base| is_unmerged(base)) {
            return self.models(name, "");
        }
        let without =
            |goes: &dyn Fn(&str) -> bool| Self::of(self.0.values().flatten().copied().filter(|it| !goes(it.base)));
        let mut models = without(&is_unmerged).models(name, "");
        models.append(&mut without(&|base| base.ends_with("_merged")).models(name, "unmerged"));
        models
    }
}

/// The most precisions of one model that are told apart. A real one has about ten.
const MOST_VARIANTS: usize = 64;
/// The most files that one model takes for being small.
const MOST_EXTRAS: usize = 64;

/// What a folder's weights amount to.
#[derive(Default)]
pub struct Assembled<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// Heads, where the folder has no model for them.
    pub heads: Vec<Part<'a>>,
}

pub fn as_support<'a>(part: &Part<'a>) -> Option<Part<'a>> {
    part.is_listed.then(|| Part { role: FileRole::Support, is_required: false, ..part.clone() })
}

/// The models that parts make. `others` are weights with names of their own, and those that join are taken from it.
fn join_parts<'p, 'a>(
    parts: &[&'p Piece<'a>],
    others: &mut Vec<&'p Piece<'a>>,
    is_part_too: &dyn Fn(&Piece) -> bool,
) -> Vec<Candidate<'a>> {
    let mut families: BTreeMap<String, Vec<&Piece>> = BTreeMap::new();
    let mut of_part: HashMap<String, BTreeSet<String>> = HashMap::new();
    for &piece in parts {
        let (family, part) = piece.family_and_part();
        of_part.entry(part).or_default().insert(family.clone());
        families.entry(family).or_default().push(piece);
    }
    // Only where one part comes under several names are there several models.
    if of_part.values().any(|names| names.len() > 1) {
        let is_common = |piece: &&Piece| of_part[&piece.family_and_part().1].len() == 1;
        let mut common = families.remove("").unwrap_or_default();
        let own: Vec<&Piece> = common.extract_if(.., |piece| !is_common(piece)).collect();
        families.extend((!own.is_empty()).then_some((String::new(), own)));
        common.truncate(MOST_EXTRAS);
        let models = |(name, pieces): (String, Vec<&'p Piece<'a>>)| {
            Parts::of(pieces.into_iter().chain(common.iter().copied())).models_by_decoder(&name)
        };
        return families.into_iter().flat_map(models).collect();
    }
    // Names that start alike, as `sam_b` and `sam_h` do, are a choice.
    let mut alike: HashMap<Option<&str>, BTreeSet<&str>> = HashMap::new();
    others.iter().for_each(|piece| _ = alike.entry(words(piece.base).next()).or_default().insert(piece.base));
    let joins = |piece: &mut &Piece| alike[&words(piece.base).next()].len() == 1 && is_part_too(piece);
    let pieces: Vec<&Piece> = parts.iter().copied().chain(others.extract_if(.., joins)).collect();
    let name = match &pieces[..] {
        [first, rest @ ..] if rest.iter().all(|piece| piece.base == first.base) && !is_core(first.base) => first.base,
        _ => "",
    };
    Parts::of(pieces.iter().copied()).models_by_decoder(name)
}

pub fn assemble<'a>(sets: Vec<WeightSet<'a>>, contents: &dyn Contents) -> Assembled<'a> {
    let pieces: Vec<Piece> = sets.into_iter().map(|set| Piece::new(set, contents)).collect();
    let named = |naming, storage| -> Vec<&Piece> {
        pieces.iter().filter(|piece| piece.naming == naming && piece.set.storage == storage).collect()
    };
    let (mut candidates, mut extras) = (Vec::new(), Vec::new());
    for storage in pieces.iter().map(|piece| piece.set.storage).collect::<BTreeSet<_>>() {
        let (mut parts, mut own) = (named(Naming::Part, storage), named(Naming::Own, storage));
        let is_main = |piece: &&Piece| piece.naming == Naming::Usual && piece.set.storage.loads_with(storage);
        let size = |piece: &Piece| piece.set.size(contents);
        candidates.extend(named(Naming::Usual, storage).into_iter().map(Piece::alone));
        extras.append(&mut named(Naming::Head, storage));
        if let Some(main) = pieces.iter().filter(is_main).filter(|_| parts.len() + own.len() > 0).map(size).max() {
            if storage.is_tensors() || !parts.iter().any(|piece| is_core(piece.base)) {
                extras.extend(parts.extract_if(.., |piece| size(piece) <= MODERATE));
            }
            extras
                .extend(own.extract_if(.., |piece| storage.is_tensors() && size(piece) <= SMALL && size(piece) < main));
        }
        if !parts.is_empty() {
            let limit = if storage.is_tensors() { SMALL } else { MODERATE };
            candidates.append(&mut join_parts(&parts, &mut own, &|piece| size(piece) <= limit));
        }
        candidates.extend(own.into_iter().map(Piece::alone));
    }
    // A head in two formats is taken in the first.
    let mut seen = BTreeSet::new();
    extras.retain(|piece| {
        seen.insert((piece.base, piece.variant, Some(piece.set.storage).filter(|it| !it.is_tensors())))
    });
    extras.truncate(MOST_EXTRAS);
    for candidate in &mut candidates {
        let fitting = Parts::of(extras.iter().copied().filter(|piece| piece.set.storage.loads_with(candidate.storage)));
        let files: Vec<Part> =
            fitting.in_variant(&candidate.variant).flat_map(|it| &it.set.parts).filter_map(as_support).collect();
        candidate.parts.extend(files);
    }
    let heads = extras.iter().filter(|_| candidates.is_empty()).flat_map(|piece| &piece.set.parts);
    Assembled { heads: heads.filter_map(as_support).collect(), candidates }
}
