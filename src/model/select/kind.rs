//! What kind of file a name tells of.

use super::part::ModelFormat;
use super::words::{extension, has_word, is_among, is_number, is_precision, split_folder, starts_with_any, words};

pub const PIPELINE_INDEX: &str = "model_index.json";
/// What MLC and WebLLM call their weights, before each file's number.
pub const MLC_STEM: &str = "params_shard";

/// How one file of weights is stored, from the best for a name that does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Storage {
    Safetensors,
    Npz,
    Pickle,
    Onnx,
    CoreMl,
    Ggml,
    /// With the word that names it.
    Other(&'static str),
}

impl Storage {
    pub fn format(self) -> ModelFormat {
        match self {
            Self::Safetensors => ModelFormat::Safetensors,
            Self::Npz => ModelFormat::Mlx,
            Self::Pickle => ModelFormat::Pytorch,
            Self::Onnx => ModelFormat::Onnx,
            Self::CoreMl => ModelFormat::CoreMl,
            Self::Ggml => ModelFormat::Ggml,
            Self::Other(_) => ModelFormat::Other,
        }
    }

    pub fn word(self) -> &'static str {
        if let Self::Other(word) = self { word } else { self.format().as_str() }
    }

    /// Whether it holds only tensors, which one loader may take from files of several such kinds.
    pub fn is_tensors(self) -> bool {
        self <= Self::Pickle
    }

    pub fn loads_with(self, other: Self) -> bool {
        self == other || (self.is_tensors() && other.is_tensors())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Gguf,
    Weights(Storage),
    TrainingState,
    /// Media too.
    Documentation,
    /// Whatever a loader may read beside the weights.
    Other,
}

/// The kinds of Core ML model that are folders, each with the files that it always has.
const PACKAGES: [(&str, &[&str]); 2] =
    [(".mlpackage/", &["Manifest.json", "Data/com.apple.CoreML/model.mlmodel"]), (".mlmodelc/", &["coremldata.bin"])];
const MEDIA: [&str; 25] = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "avif", "tif", "tiff", "ico", "mp3", "wav", "flac", "ogg",
    "opus", "m4a", "aac", "mp4", "mov", "webm", "avi", "mkv", "glb", "psd",
];
const TEXTS: [&str; 12] = ["md", "rst", "pdf", "html", "htm", "css", "ipynb", "docx", "pptx", "bib", "tex", "cff"];
const NOTICES: [&str; 9] =
    ["readme", "license", "licence", "notice", "copying", "model_card", "changelog", "use_policy", ".git"];
const TRAINER_FILES: [&str; 11] = [
    "optimizer",
    "rng_state",
    "random_states",
    "training_args",
    "trainer_state",
    "events.out.tfevents",
    "zero_to_fp32",
    "train_results",
    "eval_results",
    "all_results",
    "training_state",
];
const FORMAT_WORDS: [&str; 36] = [
    "safetensors",
    "pytorch",
    "torch",
    "torchscript",
    "onnx",
    "ort",
    "openvino",
    "ov",
    "coreml",
    "mlx",
    "gguf",
    "ggml",
    "tf",
    "tensorflow",
    "keras",
    "flax",
    "jax",
    "tflite",
    "litert",
    "tensorrt",
    "trt",
    "ct2",
    "ctranslate2",
    "metal",
    "executorch",
    "nemo",
    "paddle",
    "rknn",
    "qnn",
    "ncnn",
    "mnn",
    "diffusers",
    "transformers",
    "hf",
    "tfjs",
    "original",
];

/// The Core ML package that a file is in, with its `/`, and the files that it always has.
pub fn package_of(path: &str) -> Option<(&str, &'static [&'static str])> {
    let packages = PACKAGES.iter().filter_map(|(mark, needs)| Some((&path[..path.find(mark)? + mark.len()], *needs)));
    path.contains('/').then(|| packages.min())?
}

/// The folder that a file counts for. A Core ML package is one file of the folder that holds it.
pub fn folder_of(path: &str) -> &str {
    split_folder(package_of(path).map_or(path, |(package, _)| package.trim_end_matches('/'))).0
}

/// The ONNX file that `path` is or, by its name, holds the data of.
pub fn graph_of(path: &str) -> Option<&str> {
    let (graph, rest) = path.split_at(path.rfind(".onnx")? + ".onnx".len());
    let is_data = rest.strip_prefix(['_', '.']).is_some_and(|rest| starts_with_any(rest, &["data", "weight"]));
    (rest.is_empty() || (is_data && !rest.contains('/'))).then_some(graph)
}

fn storage_of(name: &str) -> Option<Storage> {
    let other = |word| Some(Storage::Other(word));
    match extension(name) {
        "safetensors" => Some(Storage::Safetensors),
        "npz" if starts_with_any(name, &["weights", "model"]) => Some(Storage::Npz),
        "pt" | "pth" | "ckpt" => Some(Storage::Pickle),
        "tar" if name.ends_with(".pth.tar") => Some(Storage::Pickle),
        "bin" if has_word(name, &["pytorch"]) || name.starts_with("adapter_model") => Some(Storage::Pickle),
        "bin" | "xml" if name.starts_with("openvino") => other("openvino"),
        "bin" if words(name).any(|word| starts_with_any(word, &["ggml"])) => Some(Storage::Ggml),
        "bin" if name == "model.bin" => other("ctranslate2"),
        "bin" if name.starts_with(MLC_STEM) => other("mlc"),
        "mlmodel" => Some(Storage::CoreMl),
        "h5" | "keras" => other("tensorflow"),
        "pb" if name == "saved_model.pb" => other("tensorflow"),
        "msgpack" if has_word(name, &["flax"]) => other("flax"),
        "tflite" | "litertlm" | "task" => other("litert"),
        "ot" => other("rust"),
        "ort" => other("ort"),
        "nemo" => other("nemo"),
        "pte" => other("executorch"),
        "engine" => other("tensorrt"),
        "llamafile" => other("llamafile"),
        "pdparams" | "pdiparams" => other("paddle"),
        _ => graph_of(name).map(|_| Storage::Onnx),
    }
}

fn is_training_state(path: &str) -> bool {
    let (folder, name) = split_folder(path);
    let is_pickled = matches!(extension(name), "pt" | "pth" | "bin" | "pkl");
    let is_log =
        |part: &str| is_among(part, &["runs", "logs", "wandb", "tensorboard"]) || part.starts_with("global_step");
    starts_with_any(name, &TRAINER_FILES)
        || (is_pickled && (starts_with_any(name, &["scheduler", "scaler"]) || has_word(name, &["optim", "optimizer"])))
        || extension(name) == "log"
        || folder.split('/').any(is_log)
}

pub fn kind_of(path: &str) -> Kind {
    let (name, ending) = (split_folder(path).1, extension(path));
    if ending == "gguf" || name.contains(".gguf") || has_word(ending, &["imatrix"]) || name == "imatrix.dat" {
        Kind::Gguf
    } else if package_of(path).is_some() {
        Kind::Weights(Storage::CoreMl)
    } else if is_training_state(path) {
        Kind::TrainingState
    } else if let Some(storage) = storage_of(name) {
        Kind::Weights(storage)
    } else if is_among(ending, &MEDIA)
        || is_among(ending, &TEXTS)
        || starts_with_any(name, &NOTICES)
        || path.starts_with('.')
    {
        Kind::Documentation
    } else {
        Kind::Other
    }
}

/// Whether a folder is named for a format alone, as `onnx` is.
pub fn is_format_folder(name: &str) -> bool {
    words(name).all(|word| is_among(word, &FORMAT_WORDS) || is_among(word, &["model", "models", "weights"]))
        && !is_among(name, &["original", "metal"])
}

pub fn is_checkpoint_folder(name: &str) -> bool {
    let is_counter = |word: &str| starts_with_any(word, &["checkpoint", "ckpt", "epoch", "step", "iter"]);
    words(name).any(is_counter) || is_number(name)
}

/// Whether what a folder holds is another form of the model above it, and so no part of that.
pub fn is_set_apart(name: &str) -> bool {
    is_checkpoint_folder(name) || words(name).any(|word| is_among(word, &FORMAT_WORDS) || is_precision(word))
}

/// sentence-transformers keeps its later layers in `1_Pooling/` and `2_Dense/`.
pub fn is_layer_folder(name: &str) -> bool {
    matches!(name.as_bytes(), [b'1'..=b'9', b'_', b'A'..=b'Z', ..])
}

pub fn is_index(path: &str) -> bool {
    path.ends_with(".json") && split_folder(path).1.contains(".index.")
}

/// Whether a file holds a vocabulary, or half of one.
pub fn is_vocabulary(path: &str) -> bool {
    let (_, name) = split_folder(path);
    matches!(name, "tokenizer.json" | "vocab.json" | "merges.txt" | "vocab.txt" | "tekken.json")
        || matches!(extension(name), "model" | "tiktoken" | "spm")
        || name.starts_with("vocabulary.")
        || name.ends_with("tokens.txt")
}

/// Whether a loader fails without this file, where the repo has it.
pub fn is_main_config(path: &str) -> bool {
    const CONFIGS: [&str; 5] =
        ["config.json", "adapter_config.json", "genai_config.json", "open_clip_config.json", "scheduler_config.json"];
    CONFIGS.contains(&split_folder(path).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_the_kind_of_file() {
        for (kind, paths) in [
            (Kind::Weights(Storage::Onnx), "a.onnx a.onnx_data_2 a.onnx.data"),
            (Kind::Weights(Storage::Pickle), "pytorch_model-00001-of-00002.bin x.pth.tar"),
            (Kind::Weights(Storage::CoreMl), "A.mlmodelc/analytics/x.png"),
            (Kind::TrainingState, "optimizer.pt scheduler.bin runs/x/y.json rng_state_3.pth"),
            (Kind::Documentation, "README.md LICENSE.txt samples/a.MP3 .gitattributes .eval_results/x.yaml"),
            (Kind::Gguf, "m.gguf m.gguf.part1of2 m.imatrix"),
            (Kind::Other, "a.onnx.json scheduler/scheduler_config.json merges.txt voices/af.bin phontab"),
        ] {
            paths.split(' ').for_each(|path| assert_eq!(kind_of(path), kind, "{path}"));
        }
    }
}
