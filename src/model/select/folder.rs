//! The models that load from a folder: every format but GGUF.

use super::group::{self, first_where};
use super::part::{FileRole, ModelFormat, Part, Selection, split_folder};
use super::shards::{self, ShardSet};
use crate::base::names::repo::Repo;

pub const PIPELINE_INDEX: &str = "model_index.json";
const INDEX_ENDING: &str = ".index.json";
/// The names that loaders look for, in the order in which they do.
const USUAL_STEMS: [&str; 6] =
    ["model", "pytorch_model", "diffusion_pytorch_model", "adapter_model", "weights", "consolidated"];
/// Pickles that a trainer leaves beside the weights.
const TRAINING_STATE: [&str; 4] = ["optimizer", "scheduler", "rng_state", "scaler"];
const ONNX_VARIANTS: [&str; 13] =
    ["fp16", "int8", "uint8", "qint8", "quint8", "quantized", "q4", "q4f16", "bnb4", "O1", "O2", "O3", "O4"];
/// The kinds of Core ML model that are folders, each with the files that it always has.
const PACKAGES: [(&str, &[&str]); 2] =
    [(".mlpackage/", &["Manifest.json", "Data/com.apple.CoreML/model.mlmodel"]), (".mlmodelc/", &["coremldata.bin"])];

fn extension(path: &str) -> &str {
    split_folder(path).1.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The Core ML package that a file is in, with the files that it always has.
fn package_of(path: &str) -> Option<(&str, &'static [&'static str])> {
    let packages = PACKAGES.iter().filter_map(|(mark, needs)| Some((&path[..path.find(mark)? + mark.len()], *needs)));
    packages.min().or((extension(path) == "mlmodel").then_some((path, &[])))
}

/// The ONNX file that `path` is, or holds the data of.
fn graph_of(path: &str) -> Option<&str> {
    let (graph, rest) = path.split_at(path.rfind(".onnx")? + ".onnx".len());
    (rest.is_empty() || rest.starts_with("_data") || rest.starts_with(".data")).then_some(graph)
}

/// The ONNX file or Core ML package that a file is part of.
pub fn whole_of(path: &str) -> Option<&str> {
    package_of(path).map(|(package, _)| package).or_else(|| graph_of(path))
}

/// `model.safetensors.index.json`, or `model.safetensors.index.fp16.json` for a variant.
fn index_name(set: ShardSet) -> String {
    let (folder, name) = split_folder(set.stem);
    let spelled = format!("{name}{}", set.ending);
    match spelled.split('.').collect::<Vec<_>>()[..] {
        [first, variant, last] if variant != last => format!("{folder}{first}.{last}.index.{variant}.json"),
        [first, .., last] => format!("{folder}{first}.{last}{INDEX_ENDING}"),
        _ => String::new(),
    }
}

pub fn index_for_shard(path: &str) -> Option<String> {
    Some(ShardSet::of(path).0).filter(ShardSet::is_split).map(index_name)
}

pub fn is_index(path: &str) -> bool {
    path.ends_with(".json") && split_folder(path).1.contains(".index.")
}

/// The format whose weights a file holds. MLX and diffusers use the files of others.
pub fn weights_format(path: &str) -> Option<ModelFormat> {
    let (_, name) = split_folder(path);
    match extension(name) {
        _ if package_of(path).is_some() => Some(ModelFormat::CoreMl),
        "safetensors" => Some(ModelFormat::Safetensors),
        "npz" if name.starts_with("weights") => Some(ModelFormat::Mlx),
        "bin" if name.contains("pytorch_") || name.starts_with("adapter_model") => Some(ModelFormat::Pytorch),
        "pt" | "pth" | "ckpt" if !TRAINING_STATE.iter().any(|state| name.starts_with(state)) => {
            Some(ModelFormat::Pytorch)
        }
        _ => graph_of(name).map(|_| ModelFormat::Onnx),
    }
}

/// Whether a file holds a vocabulary. A model needs one of those that its folder has.
pub fn is_vocabulary(path: &str) -> bool {
    let (_, name) = split_folder(path);
    matches!(name, "tokenizer.json" | "vocab.json" | "vocab.txt" | "tekken.json")
        || matches!(extension(name), "model" | "tiktoken" | "spm")
}

/// Whether a loader fails without this file, where the repo has it.
pub fn is_main_config(path: &str) -> bool {
    let (_, name) = split_folder(path);
    matches!(name, "config.json" | "adapter_config.json" | "scheduler_config.json" | PIPELINE_INDEX)
}

fn is_support(name: &str, has_own_code: bool) -> bool {
    const WORDS: [&str; 9] =
        ["config", "token", "vocab", "merges", "chat_template", "modules", "params", "normalizer", "model_index"];
    match extension(name) {
        "json" | "txt" | "jinja" | "yaml" | "yml" => {
            name != "data_config.json" && WORDS.iter().any(|word| name.contains(word)) || is_vocabulary(name)
        }
        "py" => has_own_code,
        _ => is_vocabulary(name),
    }
}

/// The weights in one folder, by format.
#[derive(Default)]
struct Folder<'a> {
    name: &'a str,
    weights: [Vec<&'a str>; ModelFormat::ALL.len()],
    others: Vec<&'a str>,
}

impl<'a> Folder<'a> {
    /// The one set of files that a loader would take.
    fn weights(&self, format: ModelFormat) -> Option<Vec<Part<'a>>> {
        let paths = Some(&self.weights[format as usize]).filter(|paths| !paths.is_empty())?;
        Some(match format {
            ModelFormat::Onnx => onnx_files(paths),
            ModelFormat::CoreMl => core_ml_files(paths),
            _ => self.usual_set(paths),
        })
    }

    fn usual_set(&self, paths: &[&'a str]) -> Vec<Part<'a>> {
        let rank = |set: &ShardSet, is_lacking: bool| {
            let name = split_folder(set.stem).1;
            let usual = USUAL_STEMS.iter().position(|usual| name.split('.').next() == Some(usual));
            let is_variant = usual.is_some() && (name.contains('.') || set.ending.matches('.').count() > 1);
            (usual.is_none(), is_lacking, usual, is_variant, set.is_split())
        };
        let sets = shards::sets(paths);
        let is_lacking = |parts: &[Part]| parts.iter().any(|part| !part.is_listed);
        let Some((set, mut parts)) = sets.into_iter().min_by_key(|(set, parts)| rank(set, is_lacking(parts))) else {
            return Vec::new();
        };
        // Older checkpoints are numbered with no total: `consolidated.00.pth`.
        if let Some((start, _)) = set.stem.rsplit_once(['.', '-', '_']).filter(|(_, last)| last.parse::<u16>().is_ok())
            && !set.is_split()
            && USUAL_STEMS.contains(&split_folder(start).1)
        {
            let is_sibling = |path: &&&str| {
                let number = path.strip_prefix(start).and_then(|rest| rest.strip_suffix(set.ending)?.get(1..));
                number.is_some_and(|number| number.parse::<u16>().is_ok())
            };
            parts = paths.iter().filter(is_sibling).map(|path| Part::listed(path, FileRole::Weights)).collect();
        }
        parts.extend(self.index_of(set, parts.len() > 1).map(|index| Part::listed(index, FileRole::Support)));
        parts
    }

    fn index_of(&self, set: ShardSet, has_several: bool) -> Option<&'a str> {
        let find = |wanted: String| self.others.iter().copied().find(|path| *path == wanted);
        let (folder, name) = split_folder(set.stem);
        if USUAL_STEMS.contains(&name.split('.').next()?) {
            // A loader takes a plain `model.safetensors` first, whatever an index beside it says.
            find(index_name(set)).filter(|_| has_several || set.is_split())
        } else {
            find(index_name(set)).or_else(|| find(format!("{folder}model{}{INDEX_ENDING}", set.ending)))
        }
    }

    fn add_support(&self, parts: &mut Vec<Part<'a>>) {
        let is_own_code = |path: &&str| {
            let (_, name) = split_folder(path);
            extension(name) == "py"
                && ["modeling", "configuration", "tokenization"].iter().any(|start| name.starts_with(start))
        };
        let has_own_code = self.others.iter().any(is_own_code);
        for path in self.others.iter().filter(|path| is_support(split_folder(path).1, has_own_code)) {
            parts.push(Part::listed(path, FileRole::Support));
        }
    }

    fn depth(&self) -> usize {
        self.name.bytes().filter(|&byte| byte == b'/').count()
    }

    /// sentence-transformers keeps its later layers in `1_Pooling/` and `2_Dense/`.
    fn is_layer(&self) -> bool {
        matches!(self.name.as_bytes(), [b'1'..=b'9', b'_', ..])
    }
}

/// The graphs at full precision, or else the first, each with its data.
fn onnx_files<'a>(paths: &[&'a str]) -> Vec<Part<'a>> {
    let is_variant =
        |graph: &str| split_folder(graph).1.split(['_', '-', '.']).any(|word| ONNX_VARIANTS.contains(&word));
    let graphs = || paths.iter().filter_map(|path| graph_of(path));
    let only = match graphs().find(|graph| split_folder(graph).1 == "model.onnx") {
        None if graphs().any(|graph| !is_variant(graph)) => None,
        usual => usual.or(graphs().next()),
    };
    let mut parts: Vec<Part> = Vec::new();
    for (path, graph) in paths.iter().zip(graphs()) {
        if only.map_or(!is_variant(graph), |only| only == graph) {
            if paths.binary_search(&graph).is_err() && parts.last().is_none_or(|last| !last.name.starts_with(graph)) {
                parts.push(Part::lacking(graph.to_owned(), FileRole::Weights));
            }
            parts.push(Part::listed(path, FileRole::Weights));
        }
    }
    parts
}

fn core_ml_files<'a>(paths: &[&'a str]) -> Vec<Part<'a>> {
    let (mut parts, mut previous) = (Vec::new(), "");
    for path in paths {
        parts.push(Part::listed(path, FileRole::Weights));
        let Some((package, needs)) = package_of(path).filter(|(package, _)| *package != previous) else { continue };
        previous = package;
        for needed in needs.iter().map(|name| [package, name].concat()) {
            if paths.binary_search(&needed.as_str()).is_err() {
                parts.push(Part::lacking(needed, FileRole::Weights));
            }
        }
    }
    parts
}

/// A file list, by folder. A Core ML package counts as a file of the folder that holds it.
struct Folders<'a>(Vec<Folder<'a>>);

impl<'a> Folders<'a> {
    fn new(paths: &[&'a str]) -> Self {
        let names: Vec<&str> = paths.iter().map(|path| folder_of(path)).collect();
        let mut folders = Vec::new();
        for members in group::by_key(&names) {
            let folder = folders.push_mut(Folder { name: names[members[0]], ..Folder::default() });
            for path in members.into_iter().map(|position| paths[position]) {
                weights_format(path)
                    .map_or(&mut folder.others, |format| &mut folder.weights[format as usize])
                    .push(path);
            }
        }
        Self(folders)
    }

    fn top(&self) -> Option<&Folder<'a>> {
        self.0.iter().find(|folder| folder.name.is_empty())
    }

    /// The folders just below the top that hold a component: weights or a config, and not an export or a picture.
    fn components(&self, is_wanted: fn(&Folder<'a>) -> bool) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for folder in self.0.iter().filter(|folder| folder.depth() == 1 && is_wanted(folder)) {
            let weights = folder.weights(ModelFormat::Safetensors).or_else(|| folder.weights(ModelFormat::Pytorch));
            if weights.is_some() || folder.weights.iter().all(Vec::is_empty) {
                parts.append(&mut weights.unwrap_or_default());
                folder.add_support(&mut parts);
            }
        }
        parts
    }

    fn pipeline(&self) -> Option<Vec<Part<'a>>> {
        let top = self.top().filter(|top| top.others.contains(&PIPELINE_INDEX))?;
        let mut parts = self.components(|_| true);
        top.add_support(&mut parts);
        let parts = first_where(parts, &|part| part.role == FileRole::Weights);
        (parts.first()?.role == FileRole::Weights).then_some(parts)
    }

    fn model(&self, format: ModelFormat) -> Option<Vec<Part<'a>>> {
        let holders = self.0.iter().filter(|folder| !folder.weights[format as usize].is_empty() && !folder.is_layer());
        let folder = holders.min_by_key(|folder| folder.depth())?;
        let mut parts = folder.weights(format)?;
        folder.add_support(&mut parts);
        let Some(top) = self.top() else { return Some(parts) };
        if folder.depth() > 0 {
            top.add_support(&mut parts);
        }
        if top.others.contains(&"modules.json") {
            for part in self.components(Folder::is_layer) {
                parts.push(Part { role: FileRole::Support, ..part });
            }
        }
        Some(parts)
    }
}

fn folder_of(path: &str) -> &str {
    split_folder(package_of(path).map_or(path, |(package, _)| package.trim_end_matches('/'))).0
}

/// One for each format, from the best. `paths` is sorted.
pub fn models<'a>(repo: &Repo, paths: &[&'a str]) -> Vec<Selection<'a>> {
    use ModelFormat::{CoreMl, Diffusers, Mlx, Onnx, Pytorch, Safetensors};
    if paths.iter().all(|path| super::gguf::is_gguf(path) || weights_format(path).is_none()) {
        return Vec::new();
    }
    let (folders, mut models) = (Folders::new(paths), Vec::<Selection>::new());
    let formats: &[ModelFormat] = match folders.pipeline() {
        Some(parts) => {
            models.push(Selection { format: Diffusers, parts });
            &[Onnx, CoreMl]
        }
        None => &[Safetensors, Mlx, Pytorch, Onnx, CoreMl],
    };
    let is_for_mlx = repo.id().split(['/', '-', '_', '.']).any(|word| word.eq_ignore_ascii_case("mlx"));
    for &stored_as in formats {
        let format = if stored_as == Safetensors && is_for_mlx { Mlx } else { stored_as };
        if let Some(parts) = folders.model(stored_as).filter(|_| models.iter().all(|model| model.format != format)) {
            models.push(Selection { format, parts });
        }
    }
    // A repo that holds an export in a folder, and its own weights at the top, is about those.
    first_where(models, &|model| model.format == Diffusers || folder_of(model.first_file()).is_empty())
}
