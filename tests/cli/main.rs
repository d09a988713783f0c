//! The `hfcache` command, run as a process on real caches.
#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

mod carry;
mod folders;
mod help;
mod input;
mod locate;
mod ls;
mod mend;
mod models;
#[cfg(unix)]
mod names;
mod prune;
#[cfg(unix)]
mod python;
mod rm;
mod roots;
mod runner;
#[cfg(unix)]
mod terminal;
#[cfg(all(feature = "hub", target_os = "linux"))]
mod two_folders;
mod verify;
