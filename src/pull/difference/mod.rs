//! The old version of a model as a source: the tensors that have not changed are copied, and the rest is fetched.
//!
//! `old_files` finds the tensors that are here. `plan` compares them with a new file by `samples`, and makes no request
//! itself: it says which ranges it needs next. `transfer` follows it for a writer, and `estimate` in memory.

pub mod estimate;
pub mod old_files;
mod plan;
mod samples;
pub mod transfer;
