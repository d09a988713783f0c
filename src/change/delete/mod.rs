//! Freeing space: exactly what was named and what only it used. When unsure, keep.

mod edits;
pub(crate) mod evict;
pub(crate) mod execute;
pub(crate) mod models;
pub(crate) mod named;
pub(crate) mod named_models;
pub(crate) mod planner;
pub(crate) mod prune;
pub(crate) mod recheck;
pub(crate) mod reclaimable;
pub(crate) mod repo_folder;
pub(crate) mod rights;
pub(crate) mod summary;
pub(crate) mod trash;
