//! A fault at every step, races and bad input. `docs/testing.md` says how to run the full sizes, or another seed.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

#[path = "../support/mod.rs"]
mod support;

mod faults;
mod file_systems;
mod harness;
mod input;
mod races;
mod ranges;
