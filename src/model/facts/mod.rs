//! What a model's headers and config say about it. These files come from strangers, so every length is bounded.

pub(super) mod gguf;
pub(super) mod onnx;
mod safetensors;
pub(crate) mod spans;
mod tally;

use serde_json::Value;

use self::tally::{Tally, Tensor};
use super::description::{Model, ModelFile};
use super::json;
use super::select::kind::PIPELINE_INDEX;
use super::select::part::ModelFormat;
use super::select::tags;
use super::select::words::split_folder;
use crate::base::error::Result;

/// What configs call the context length, from the most usual.
const CONTEXT_KEYS: [&str; 6] =
    ["max_position_embeddings", "n_positions", "n_ctx", "max_seq_len", "seq_length", "max_sequence_length"];
/// A name from a header is shown to people, and a real one is a word or two.
const MAX_NAME_CHARACTERS: usize = 200;

/// What a model's own files say about it. Each is `None` where they do not say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelFacts {
    /// The model's format. It is [`ModelFormat::Mlx`] too where only the header tells.
    pub format: ModelFormat,
    /// Such as `llama` or `bert`: GGUF's `general.architecture`, or a config's `model_type`.
    pub architecture: Option<String>,
    /// The elements of all tensors in all shards. Where safetensors packs several in one integer, that counts once.
    pub parameters: Option<u64>,
    /// The most tokens that it was trained for.
    pub context_length: Option<u64>,
    /// Such as `Q4_K_M`, `awq 4-bit` or, for weights that are not quantized, `BF16`.
    pub quantization: Option<String>,
    /// Why the config gave no facts, with its path, if it cannot be read.
    pub warning: Option<String>,
}

impl Model {
    /// Reads the headers of the cached weights, and the config. It reads no weights and no pickle.
    ///
    /// A header that is not valid is an error that names the file. A config that is not valid leaves its facts out,
    /// and gives a [warning](ModelFacts::warning).
    pub fn facts(&self) -> Result<ModelFacts> {
        let (mut tally, format) = (Tally::default(), self.format);
        let mut facts = ModelFacts {
            format,
            architecture: None,
            parameters: None,
            context_length: None,
            quantization: None,
            warning: None,
        };
        let mut is_counted = true;
        for file in self.weights() {
            let add = &mut |tensor: Tensor| tally.add(tensor);
            match file.name.as_path().extension().and_then(|extension| extension.to_str()) {
                Some("gguf") if file.is_cached => {
                    let metadata = json::inspect(&self.path_of(file), |file, size| gguf::read(file, size, add))?;
                    facts.architecture = facts.architecture.or(metadata.architecture);
                    facts.context_length = facts.context_length.or(metadata.context_length);
                    facts.quantization = facts.quantization.or(metadata.file_type.map(str::to_owned));
                }
                Some("safetensors") if file.is_cached => {
                    let header = json::inspect(&self.path_of(file), |file, size| safetensors::read(file, size, add))?;
                    if header.framework.as_deref() == Some("mlx") && format == ModelFormat::Safetensors {
                        facts.format = ModelFormat::Mlx;
                    }
                }
                _ => is_counted = false,
            }
        }
        if format == ModelFormat::Gguf {
            let in_name = || tags::quantization_in(&self.files.first()?.name.to_string_lossy());
            facts.quantization = facts.quantization.or_else(in_name);
        } else if let Some(config) = self.config() {
            match json::config(&self.path_of(config)) {
                Ok(config) => facts.add_config(&config),
                Err(error) => facts.warning = Some(error.to_string()),
            }
        }
        let short = |name: String| name.chars().take(MAX_NAME_CHARACTERS).collect();
        facts.architecture = facts.architecture.map(short);
        facts.quantization = facts.quantization.or_else(|| tally.main_type()).map(short);
        facts.parameters = is_counted.then_some(tally.parameters);
        Ok(facts)
    }

    /// The config beside the weights comes before the one at the top.
    fn config(&self) -> Option<&ModelFile> {
        let wanted = if self.format == ModelFormat::Diffusers { PIPELINE_INDEX } else { "config.json" };
        self.files.iter().find(|file| file.is_cached && split_folder(&file.name.to_string_lossy()).1 == wanted)
    }
}

impl ModelFacts {
    fn add_config(&mut self, config: &Value) {
        let names = [&config["model_type"], &config["architectures"][0], &config["_class_name"]];
        self.architecture = names.into_iter().find_map(Value::as_str).map(str::to_owned);
        // A model that also takes images keeps its language model's settings one level down.
        let levels = [config, &config["text_config"], &config["llm_config"]];
        self.context_length = levels.iter().find_map(|level| CONTEXT_KEYS.iter().find_map(|key| level[key].as_u64()));
        let scheme =
            [&config["quantization_config"], &config["quantization"]].into_iter().find(|value| value.is_object());
        self.quantization = scheme.and_then(|scheme| {
            let flagged = [4, 8].into_iter().find(|bits| scheme[format!("load_in_{bits}bit")].as_bool() == Some(true));
            match (scheme["quant_method"].as_str(), scheme["bits"].as_u64().or(flagged)) {
                (Some(method), Some(bits)) => Some(format!("{method} {bits}-bit")),
                (method, bits) => method.map(str::to_owned).or(bits.map(|bits| format!("{bits}-bit"))),
            }
        });
    }
}
