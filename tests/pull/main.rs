//! `pull/` and `http/` over real connections, against the loopback Hub. Only `real_hub` reaches the real one.
#![cfg(all(unix, feature = "hub"))]

#[path = "../support/mod.rs"]
mod support;

/// A [`World`](world::World), or the end of a test that lacks Python.
macro_rules! world {
    () => {
        world!(|_| ())
    };
    ($configure:expr) => {
        match crate::world::World::new($configure) {
            Some(world) => world,
            None => return,
        }
    };
}

mod access;
mod c;
mod command;
mod differences;
mod downloads;
mod faults;
mod file;
mod keeping;
mod limits;
mod local_dir;
mod mirrors;
mod paused_models;
mod processes;
mod progress;
mod pulling;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod pulling_command;
mod python;
mod ranges;
mod real_hub;
mod replies;
#[cfg(target_os = "linux")]
mod rule;
mod saved_again;
mod settings;
mod snapshot;
mod tls;
mod token;
mod unfinished_command;
mod world;
