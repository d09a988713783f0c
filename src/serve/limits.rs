//! What clients may take. docs/serve.md states each.

use std::time::Duration;

pub const DEFAULT_CONNECTIONS: usize = 2048;
/// The request line and the headers together.
pub const REQUEST_BYTES: usize = 16 << 10;
/// Files that are being fetched, or that wait for their turn.
pub const PULLS: usize = 256;
/// Python gives up after 10 seconds of silence, and one reply may need two answers from upstream.
pub const UPSTREAM_PATIENCE: Duration = Duration::from_secs(3);

/// A connection has its socket, a file and a lease.
const OPEN_FILES_A_CONNECTION: u64 = 3;

/// Raises the process's limit on open files as far as it goes, and gives how many of `wanted` connections fit.
pub fn fit_connections(wanted: usize) -> usize {
    // A quarter is left to the pulls.
    let fitting = |files: u64| (files / 4 * 3 / OPEN_FILES_A_CONNECTION).clamp(1, wanted as u64) as usize;
    raise_open_files().map_or(wanted, fitting)
}

#[cfg(unix)]
fn raise_open_files() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    // macOS calls its limit infinite, and refuses more than this.
    const MOST_ON_MACOS: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let most = maximum.unwrap_or(MOST_ON_MACOS);
    if current.is_some_and(|current| current < most) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(most), maximum });
    }
    getrlimit(Resource::Nofile).current
}

#[cfg(not(unix))]
fn raise_open_files() -> Option<u64> {
    None
}
