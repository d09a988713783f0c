//! Verify, repair and dedupe. Nothing is trusted before it is hashed.

pub(crate) mod adopt;
pub(crate) mod dedupe;
pub(crate) mod fix;
pub(crate) mod hash_jobs;
pub(crate) mod leased;
pub(crate) mod repair;
pub(crate) mod share;
pub(crate) mod verdict;
pub(crate) mod verify;
