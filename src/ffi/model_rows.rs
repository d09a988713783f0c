//! The rows that describe models.

use std::ptr::null;

use super::output::Strings;
use super::repo_type::hfc_repo_type;
use super::types::{FilePath, First, Length, Nullable, RepoId, Text, Time};
use crate::base::names::model::ModelName;
use crate::fs;
use crate::model::description::{Model, ModelFile};
use crate::model::facts::ModelFacts;
use crate::model::find::ModelLookup;
use crate::model::select::part::{FileRole, ModelFormat};

/// How much of a model is cached.
pub type hfc_model_state = u32;
/// None of its weights is here.
pub const HFC_MODEL_MISS: hfc_model_state = 0;
/// All its files are here.
pub const HFC_MODEL_COMPLETE: hfc_model_state = 1;
/// It lacks some files.
pub const HFC_MODEL_INCOMPLETE: hfc_model_state = 2;

/// How a model's weights are stored.
pub type hfc_model_format = u32;
/// It is not known, because the model was not found.
pub const HFC_FORMAT_UNKNOWN: hfc_model_format = 0;
/// GGUF, for llama.cpp.
pub const HFC_FORMAT_GGUF: hfc_model_format = 1;
/// A diffusers pipeline.
pub const HFC_FORMAT_DIFFUSERS: hfc_model_format = 2;
/// Safetensors, in one file or in shards.
pub const HFC_FORMAT_SAFETENSORS: hfc_model_format = 3;
/// Safetensors or NumPy files for Apple's MLX.
pub const HFC_FORMAT_MLX: hfc_model_format = 4;
/// PyTorch's pickles, which this library never opens.
pub const HFC_FORMAT_PYTORCH: hfc_model_format = 5;
/// ONNX, with its external data.
pub const HFC_FORMAT_ONNX: hfc_model_format = 6;
/// Core ML packages.
pub const HFC_FORMAT_COREML: hfc_model_format = 7;
/// whisper.cpp's files.
pub const HFC_FORMAT_GGML: hfc_model_format = 8;
/// Any other, such as OpenVINO, TensorFlow or CTranslate2. The model's tag tells which.
pub const HFC_FORMAT_OTHER: hfc_model_format = 9;

codes!(Formats: ModelFormat as hfc_model_format, "format" {
    Gguf = HFC_FORMAT_GGUF,
    Diffusers = HFC_FORMAT_DIFFUSERS,
    Safetensors = HFC_FORMAT_SAFETENSORS,
    Mlx = HFC_FORMAT_MLX,
    Pytorch = HFC_FORMAT_PYTORCH,
    Onnx = HFC_FORMAT_ONNX,
    CoreMl = HFC_FORMAT_COREML,
    Ggml = HFC_FORMAT_GGML,
    Other = HFC_FORMAT_OTHER,
});

/// What a file is to its model.
pub type hfc_file_role = u32;
/// The weights, or one shard of them.
pub const HFC_ROLE_WEIGHTS: hfc_file_role = 0;
/// The projector of a GGUF model that takes images or sound.
pub const HFC_ROLE_PROJECTOR: hfc_file_role = 1;
/// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
pub const HFC_ROLE_SUPPORT: hfc_file_role = 2;
/// The vocoder or audio tokenizer of a GGUF model that speaks.
pub const HFC_ROLE_VOCODER: hfc_file_role = 3;

codes!(Roles: FileRole as hfc_file_role, "role" {
    Weights = HFC_ROLE_WEIGHTS,
    Projector = HFC_ROLE_PROJECTOR,
    Support = HFC_ROLE_SUPPORT,
    Vocoder = HFC_ROLE_VOCODER,
});

/// The files of one revision that load together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_model_info {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    pub name: Text,
    /// What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by
    /// itself, or else the model's folder. NULL unless the model is complete.
    pub path: Nullable<FilePath>,
    /// Its projector, if it has one and that is cached. Otherwise NULL.
    pub projector_path: Nullable<FilePath>,
    /// Why it cannot be loaded, with the missing files or the names that are cached. NULL when it is complete.
    pub problem: Nullable<Text>,
    /// Its repo.
    pub repo_id: RepoId,
    /// The commit that all its files come from. NULL when it was not found.
    pub commit: Nullable<Text>,
    /// The bytes of its files.
    pub size: u64,
    /// In a list of the cache: the bytes that removing it would free.
    pub freed_bytes: u64,
    /// In a list of what a repo offers: the bytes to fetch.
    pub download_bytes: u64,
    /// In a list of the cache: when it was last used. Otherwise 0.
    pub last_used_ns: Time,
    /// Its files: where they start in `hfc_model_list_copy_files`. The weights come first, in order.
    pub first_file: First<hfc_model_file>,
    /// How many files it has.
    pub file_count: Length,
    /// The type of its repo.
    pub repo_type: hfc_repo_type,
    /// How much of it is cached.
    pub state: hfc_model_state,
    /// Its format, as far as names tell.
    pub format: hfc_model_format,
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    pub is_fallback: bool,
    /// In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise NULL.
    pub download_id: Nullable<Text>,
    /// The bytes that this download has so far. `download_bytes` has the rest.
    pub held_bytes: u64,
    /// Whether some program is at that download right now.
    pub is_downloading: bool,
    /// In a list of the cache: whether a program has a lease on it.
    pub is_in_use: bool,
    /// In a list of the cache: whether it is kept.
    pub is_kept: bool,
    /// Its name with a tag, which means this model alone where a name with none would mean its repo.
    pub tagged_name: Text,
}

/// One file of a model.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_model_file {
    /// Its path in the repo.
    pub name: Text,
    /// Where it is, or will be.
    pub path: FilePath,
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    pub size: u64,
    /// What it is to the model.
    pub role: hfc_file_role,
    /// Whether the snapshot has it.
    pub is_cached: bool,
}

/// What a model's headers and config say about it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_model_facts {
    /// Such as "llama" or "bert", or NULL if its files do not say.
    pub architecture: Nullable<Text>,
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or NULL if its files do not say.
    pub quantization: Nullable<Text>,
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    pub parameters: u64,
    /// The most tokens that it was trained for, or 0 if its files do not say.
    pub context_length: u64,
    /// Its format. Only the header tells some MLX models from other safetensors.
    pub format: hfc_model_format,
    /// Why its config gave no facts, with that file's path. Otherwise NULL.
    pub warning: Nullable<Text>,
}

pub fn model_of(lookup: &ModelLookup) -> Option<&Model> {
    if let ModelLookup::Complete(model) | ModelLookup::Incomplete(model) = lookup { Some(model) } else { None }
}

fn name_row(name: &ModelName, strings: &mut Strings) -> hfc_model_info {
    let (repo_type, repo_id) = strings.repo(Some(name.repo()));
    hfc_model_info {
        name: strings.text(name.to_string()),
        path: null(),
        projector_path: null(),
        problem: null(),
        repo_id,
        commit: null(),
        size: 0,
        freed_bytes: 0,
        download_bytes: 0,
        last_used_ns: 0,
        first_file: 0,
        file_count: 0,
        repo_type,
        state: HFC_MODEL_MISS,
        format: HFC_FORMAT_UNKNOWN,
        is_fallback: false,
        download_id: null(),
        held_bytes: 0,
        is_downloading: false,
        is_in_use: false,
        is_kept: false,
        tagged_name: strings.text(name.to_string()),
    }
}

pub fn model_row(lookup: &ModelLookup, first_file: usize, strings: &mut Strings) -> hfc_model_info {
    let problem = strings.optional(lookup.problem().map(|error| error.to_string()));
    let model = match lookup {
        ModelLookup::Complete(model) | ModelLookup::Incomplete(model) => model,
        ModelLookup::Miss { name, .. } => return hfc_model_info { problem, ..name_row(name, strings) },
    };
    let projector = model.files.iter().find(|file| file.role == FileRole::Projector && file.is_cached);
    hfc_model_info {
        path: if problem.is_null() { strings.path(model.path()) } else { null() },
        projector_path: projector.map_or(null(), |file| strings.path(model.path_of(file))),
        problem,
        commit: strings.text(&model.commit),
        size: model.size(),
        freed_bytes: model.freed_bytes,
        download_bytes: model.download_bytes,
        last_used_ns: model.last_used.map_or(0, fs::nanoseconds),
        first_file,
        file_count: model.files.len(),
        state: match lookup {
            ModelLookup::Complete(_) => HFC_MODEL_COMPLETE,
            _ if model.download.is_some() || model.weights().any(|file| file.is_cached) => HFC_MODEL_INCOMPLETE,
            _ => HFC_MODEL_MISS,
        },
        format: Formats::encode(model.format),
        is_fallback: model.is_fallback,
        download_id: strings.optional(model.download.as_ref().map(|download| &download.id)),
        held_bytes: model.download.as_ref().map_or(0, |download| download.held_bytes),
        is_downloading: model.download.as_ref().is_some_and(|download| download.is_active),
        is_in_use: model.is_in_use,
        is_kept: model.is_kept,
        tagged_name: strings.text(model.tagged_name().to_string()),
        ..name_row(&model.name, strings)
    }
}

pub fn file_row((model, file): (&Model, &ModelFile), strings: &mut Strings) -> hfc_model_file {
    hfc_model_file {
        name: strings.path(file.name.as_path()),
        path: strings.path(model.path_of(file)),
        size: file.size,
        role: Roles::encode(file.role),
        is_cached: file.is_cached,
    }
}

pub fn facts_row(facts: ModelFacts, strings: &mut Strings) -> hfc_model_facts {
    hfc_model_facts {
        architecture: strings.optional(facts.architecture),
        quantization: strings.optional(facts.quantization),
        parameters: facts.parameters.unwrap_or(0),
        context_length: facts.context_length.unwrap_or(0),
        format: Formats::encode(facts.format),
        warning: strings.optional(facts.warning),
    }
}
