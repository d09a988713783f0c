//! The C ABI, through real compilers.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod boundary;
mod compile;
mod examples;
mod header;
mod pulling;
