//! The files that make one model.

use std::borrow::Cow;
use std::fmt;

/// How a model's weights are stored. It prints as the word that `ls --models` shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ModelFormat {
    /// GGUF, for llama.cpp.
    Gguf,
    /// A diffusers pipeline: `model_index.json`, and a folder for each component.
    Diffusers,
    /// Safetensors, in one file or in shards.
    Safetensors,
    /// Safetensors or NumPy files for Apple's MLX.
    Mlx,
    /// PyTorch's pickles, which this library never opens.
    Pytorch,
    /// ONNX, with its external data.
    Onnx,
    /// Core ML packages.
    CoreMl,
    /// whisper.cpp's `ggml-*.bin`.
    Ggml,
    /// Any other, such as OpenVINO, TensorFlow, Flax, CTranslate2 or LiteRT. The model's tag tells which.
    Other,
}

impl ModelFormat {
    /// `gguf`, `diffusers`, `safetensors`, `mlx`, `pytorch`, `onnx`, `coreml`, `ggml` or `other`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gguf => "gguf",
            Self::Diffusers => "diffusers",
            Self::Safetensors => "safetensors",
            Self::Mlx => "mlx",
            Self::Pytorch => "pytorch",
            Self::Onnx => "onnx",
            Self::CoreMl => "coreml",
            Self::Ggml => "ggml",
            Self::Other => "other",
        }
    }
}

impl fmt::Display for ModelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a file is to its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FileRole {
    /// The weights, or one shard or part of them.
    Weights,
    /// The projector of a GGUF model that takes images or sound.
    Projector,
    /// The vocoder or audio tokenizer of a GGUF model that speaks.
    Vocoder,
    /// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
    Support,
}

impl FileRole {
    /// Its name, in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Weights => "weights",
            Self::Projector => "projector",
            Self::Vocoder => "vocoder",
            Self::Support => "support",
        }
    }
}

/// One file of a model.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    pub name: Cow<'a, str>,
    pub role: FileRole,
    /// Whether the file list has it. If not, the model lacks it.
    pub is_listed: bool,
    /// Whether it belongs to these weights alone, so that they do not load without it.
    pub is_required: bool,
}

impl<'a> Part<'a> {
    pub fn listed(name: &'a str, role: FileRole) -> Self {
        Self { name: name.into(), role, is_listed: true, is_required: role == FileRole::Weights }
    }

    pub fn lacking(name: String, role: FileRole) -> Self {
        Self { name: name.into(), role, is_listed: false, is_required: true }
    }

    fn into_owned(self) -> Part<'static> {
        Part { name: self.name.into_owned().into(), ..self }
    }
}

/// What tells a model that is not GGUF from the others of its repo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The word for its format: `safetensors`, `diffusers`, `openvino`.
    pub format_word: &'static str,
    /// With its `/`, unless it is the top.
    pub folder: String,
    /// What its files are called, unless that is what every model's are.
    pub name: String,
    /// Such as `fp16`. Empty for the plain one.
    pub variant: String,
    /// Whether it has a folder for each component.
    pub is_pipeline: bool,
}

/// One model in a file list.
#[derive(Clone, Debug)]
pub struct Selection<'a> {
    pub format: ModelFormat,
    /// The weights in order, then the other files. There is always a first.
    pub parts: Vec<Part<'a>>,
    /// `None` for GGUF, whose first file tells all.
    pub traits: Option<Box<Traits>>,
    /// Large files of unknown kinds beside it, which are not taken on a guess.
    pub left_out: Vec<String>,
}

impl<'a> Selection<'a> {
    pub fn first_file(&self) -> &str {
        &self.parts[0].name
    }

    pub fn is_gguf(&self) -> bool {
        self.format == ModelFormat::Gguf
    }

    /// Whether it is a PEFT adapter, which loads only on top of another model.
    pub fn is_adapter(&self) -> bool {
        self.traits.as_ref().is_some_and(|traits| traits.name == "adapter")
    }

    /// Whether the two can differ only in format or precision, as far as their names tell.
    pub fn is_named_like(&self, other: &Selection) -> bool {
        let traits = self.traits.as_ref().zip(other.traits.as_ref());
        traits.is_some_and(|(own, other)| (&own.folder, &own.name) == (&other.folder, &other.name))
    }

    pub fn is_whole(&self) -> bool {
        self.parts.iter().all(|part| part.is_listed)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().filter(|part| part.is_listed)
    }

    pub fn weights(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().take_while(|part| part.role == FileRole::Weights)
    }

    pub fn into_owned(self) -> Selection<'static> {
        let Self { format, parts, traits, left_out } = self;
        Selection { format, parts: parts.into_iter().map(Part::into_owned).collect(), traits, left_out }
    }
}
