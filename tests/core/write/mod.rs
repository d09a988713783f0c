//! Storing, refs, import and export.

mod carrying;
mod keeping;
#[cfg(unix)]
mod onnx;
mod writing;
