//! One walk of the cache, which listing, deleting and mending all use. It writes nothing, and damage stays local.

pub(crate) mod blobs;
pub(crate) mod dangling;
pub(crate) mod entry;
pub(crate) mod findings;
pub(crate) mod follow;
pub(crate) mod info;
pub(crate) mod result;
pub(crate) mod revision;
pub(crate) mod route;
pub(crate) mod run;
pub(crate) mod shared_store;
pub(crate) mod users;
pub(crate) mod walk;
pub(crate) mod walk_blobs;
pub(crate) mod walk_refs;
pub(crate) mod walk_repo;
pub(crate) mod walk_snapshot;
pub(crate) mod walk_unknown;
