//! Checking the cache's bytes, and putting it right. Nothing is trusted before it is hashed.

mod adopt;
mod dedupe;
mod fix;
mod repair;
mod share;
mod survey;
mod verdict;
mod verify;

pub use dedupe::{DEFAULT_MIN_SHARED_SIZE, DedupeOptions};
pub(crate) use fix::Fixes;
pub use repair::RepairOptions;
pub(crate) use share::Shares;
pub use verify::{Check, CheckState, Verification, VerifyOptions};
