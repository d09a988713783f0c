//! What selecting may ask about a file besides its name.

use std::collections::BTreeSet;

/// What a GGUF file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GgufRole {
    Model,
    Projector,
    Vocoder,
    /// Turns sound into a speech model's tokens.
    AudioTokenizer,
    Drafter,
    Imatrix,
}

/// Each answer is `None` or empty for a file that is not here to be read.
pub trait Contents {
    fn size(&self, path: &str) -> u64;

    /// Whether the list has every file of the revision, and not only those that were downloaded.
    fn is_whole_list(&self) -> bool;

    /// Whether to choose this file over one that would do as well.
    fn is_preferred(&self, path: &str) -> bool;

    /// The files that an index of shards names, relative to its folder.
    fn indexed_files(&self, index: &str) -> BTreeSet<String>;

    /// The folders that a pipeline's index names, each with its class.
    fn components(&self, index: &str) -> Vec<(String, String)>;

    /// The files that an ONNX graph keeps its tensors in, relative to its folder.
    fn external_data(&self, graph: &str) -> BTreeSet<String>;

    /// What the file's header says it is.
    fn gguf_role(&self, path: &str) -> Option<GgufRole>;
}
