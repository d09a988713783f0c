//! Deleting, pruning, verifying, repairing and deduping.

mod assets;
#[cfg(unix)]
mod deduping;
mod deleting;
#[cfg(unix)]
mod deleting_odd;
mod pruning;
#[cfg(unix)]
mod repairing;
#[cfg(unix)]
mod unknown;
mod verifying;
