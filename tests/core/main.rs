//! The Rust API on real files. Tests that need symlinks are for Unix; the rest also run in copy mode on Windows.

#[path = "../support/mod.rs"]
mod support;

mod assets;
mod carrying;
#[cfg(unix)]
mod deduping;
mod deleting;
#[cfg(unix)]
mod deleting_odd;
mod keeping;
#[cfg(target_os = "linux")]
mod lab;
mod location;
#[cfg(target_os = "linux")]
mod machine;
mod model;
mod names;
#[cfg(unix)]
mod onnx;
mod pruning;
#[cfg(unix)]
mod python;
mod reading;
#[cfg(unix)]
mod reading_odd;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod repairing;
#[cfg(unix)]
mod sharing;
mod trees;
#[cfg(unix)]
mod unknown;
mod verifying;
mod world;
mod writing;
mod xet;
