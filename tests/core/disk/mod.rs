//! The records on disk, and the shared store.

#[cfg(unix)]
mod released;
#[cfg(unix)]
mod sharing;
mod trees;
