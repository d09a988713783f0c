//! The C ABI, through real compilers.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod boundary;
mod compile;
mod examples;
mod header;
