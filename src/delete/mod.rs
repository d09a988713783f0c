//! Freeing space: exactly what was named and what only it used. When unsure, keep.

mod execute;
mod named;
mod planner;
mod prune;
mod reclaimable;
mod repo_folder;
mod rights;
mod target;
mod trash;

use std::time::Duration;

pub(crate) use execute::execute;
pub use named::DeleteOptions;
pub use prune::PruneOptions;
pub use reclaimable::Reclaimable;
pub use target::Target;

/// How old a partial download or an unlinked blob must be before it counts as abandoned.
pub const DEFAULT_MIN_AGE: Duration = Duration::from_secs(3600);
