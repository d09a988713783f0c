//! More than one folder: layers, copying and moving, and the files of other apps.
#![cfg(all(feature = "cli", feature = "hub", target_os = "linux"))]

#[path = "../cli/runner.rs"]
#[allow(dead_code)]
mod runner;
#[path = "../support/mod.rs"]
mod support;

mod copying;
mod layers;
mod moving;
mod other_apps;
mod recipes;
mod world;
