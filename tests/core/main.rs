//! The Rust API on real files, in one folder for each floor of `src/`.
//!
//! Tests that need symlinks are for Unix; the rest also run in copy mode on Windows.

#[path = "../support/mod.rs"]
mod support;

mod base;
mod change;
mod disk;
mod pull;
mod read;
mod system;
mod world;
mod write;
