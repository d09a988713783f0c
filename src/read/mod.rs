//! Finding what is cached: lookups, snapshots and the scan. Nothing here writes.

pub(crate) mod cache;
pub(crate) mod duplicates;
pub(crate) mod layers;
pub(crate) mod lookup;
pub(crate) mod other_apps;
pub(crate) mod refs;
pub(crate) mod scan;
pub(crate) mod short_hash;
pub(crate) mod snapshot;
