//! Deciding what goes with a removal.
//!
//! From the bottom up: `candidate`, `state`, `shared`, `cascade`, `leftovers`, `finish`.

pub(crate) mod candidate;
pub(crate) mod cascade;
pub(crate) mod downloads;
pub(crate) mod finish;
pub(crate) mod leftovers;
pub(crate) mod shared;
pub(crate) mod state;
