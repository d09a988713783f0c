//! The Hub client, against the loopback Hub. Only `service` reaches the real one.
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

mod file;
mod snapshot;
mod world;
