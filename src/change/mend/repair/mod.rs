//! Planning a repair.

pub(crate) mod content;
pub(crate) mod edits;
pub(crate) mod links;
pub(crate) mod names;
pub(crate) mod onnx;
pub(crate) mod plan;
pub(crate) mod state;
