//! The defaults that several kinds of plan go by.

use std::time::Duration;

/// How old a partial download or an unlinked blob must be before it counts as abandoned.
pub const DEFAULT_MIN_AGE: Duration = Duration::from_secs(3600);

/// How long a prune spares a recorded download that does not get on.
pub const DOWNLOAD_IDLE_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// Below this size, a file's link, manifest and lock take about as much space as sharing it saves.
pub const DEFAULT_MIN_SHARED_SIZE: u64 = 16 * 1024;

/// How long after it was last read an old version counts as still in use.
pub const RECENT_USE: Duration = Duration::from_secs(30 * 24 * 3600);
