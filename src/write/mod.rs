//! Putting files into the cache. Nothing is visible until it is whole and checked: blob, then link, then ref.

pub(crate) mod abandoned;
pub(crate) mod begin;
pub(crate) mod content;
pub(crate) mod download;
pub(crate) mod export;
pub(crate) mod hold;
pub(crate) mod import;
pub(crate) mod layer;
pub(crate) mod lease;
pub(crate) mod partial;
pub(crate) mod prefix_hashes;
pub(crate) mod private_copy;
pub(crate) mod resume;
pub(crate) mod reuse;
pub(crate) mod set_ref;
pub(crate) mod slot;
#[cfg(feature = "hub")]
pub(crate) mod staging;
pub(crate) mod unfinished;
pub(crate) mod unshare;
pub(crate) mod waiting;
pub(crate) mod whole_file;
pub(crate) mod writer;
