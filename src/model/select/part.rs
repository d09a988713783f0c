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
}

impl ModelFormat {
    pub(crate) const ALL: [Self; 7] =
        [Self::Gguf, Self::Diffusers, Self::Safetensors, Self::Mlx, Self::Pytorch, Self::Onnx, Self::CoreMl];

    /// `gguf`, `diffusers`, `safetensors`, `mlx`, `pytorch`, `onnx` or `coreml`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gguf => "gguf",
            Self::Diffusers => "diffusers",
            Self::Safetensors => "safetensors",
            Self::Mlx => "mlx",
            Self::Pytorch => "pytorch",
            Self::Onnx => "onnx",
            Self::CoreMl => "coreml",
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
    /// The weights, or one shard of them.
    Weights,
    /// The projector of a GGUF model that takes images or sound.
    Projector,
    /// A config, an index or a tokenizer.
    Support,
}

/// One file of a model.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    pub name: Cow<'a, str>,
    pub role: FileRole,
    /// Whether the file list has it. If not, the model lacks it.
    pub is_listed: bool,
}

impl<'a> Part<'a> {
    pub fn listed(name: &'a str, role: FileRole) -> Self {
        Self { name: name.into(), role, is_listed: true }
    }

    pub fn lacking(name: String, role: FileRole) -> Self {
        Self { name: name.into(), role, is_listed: false }
    }
}

/// One model in a file list.
#[derive(Clone, Debug)]
pub struct Selection<'a> {
    pub format: ModelFormat,
    /// The weights in order, then the projector or the supporting files. There is always a first.
    pub parts: Vec<Part<'a>>,
}

impl Selection<'_> {
    pub fn first_file(&self) -> &str {
        &self.parts[0].name
    }

    pub fn is_gguf(&self) -> bool {
        self.format == ModelFormat::Gguf
    }

    pub fn is_whole(&self) -> bool {
        self.parts.iter().all(|part| part.is_listed)
    }

    /// A model that is not GGUF and lacks files comes after its whole rivals for the bare name.
    pub fn keeps_its_place(&self) -> bool {
        self.is_gguf() || self.is_whole()
    }

    pub fn listed(&self) -> impl Iterator<Item = &Part<'_>> {
        self.parts.iter().filter(|part| part.is_listed)
    }

    /// What stays the same for one model from revision to revision.
    pub fn identity(&self) -> &str {
        if self.is_gguf() { self.first_file() } else { self.format.as_str() }
    }
}

/// A path's folder, with its `/` unless it is the top, and its last part.
pub fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
