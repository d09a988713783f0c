//! Names, errors, limits, settings, progress and hashes. Nothing here touches the cache.

pub(crate) mod control;
pub(crate) mod digest;
pub(crate) mod encoding;
pub(crate) mod error;
pub mod limits;
pub(crate) mod location;
pub(crate) mod names;
pub(crate) mod parallel;
pub(crate) mod patterns;
pub(crate) mod ranges;
pub(crate) mod repo_path;
pub(crate) mod size;
pub(crate) mod threads;
pub(crate) mod xet;
