//! One store: the layout and its records (refs, trees, manifests, the shared store), each spelled, read and written in one place.

pub(crate) mod edits;
pub(crate) mod layout;
pub(crate) mod local_dir;
pub(crate) mod manifest;
pub(crate) mod onnx;
pub(crate) mod records;
pub(crate) mod refs;
pub(crate) mod repo_records;
pub(crate) mod shared;
pub(crate) mod shared_file;
pub(crate) mod store;
pub(crate) mod tree;
