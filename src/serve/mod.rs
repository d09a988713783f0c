//! A read-only Hub over the cache, on the library's public API. `cli/serve.rs` starts it.

pub mod address;
mod api;
mod body;
mod catalog;
mod connections;
mod files;
mod held;
pub mod key;
pub mod limits;
mod listing;
mod log;
mod memo;
mod pulls;
mod range;
mod refs;
mod refusal;
mod route;
pub mod server;
mod service;
mod socket;
mod trickle;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks also after a panic in another request, which must not spread to this one.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
