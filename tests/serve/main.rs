//! `hfcache serve`, with the loopback Hub as its upstream. Only `real_hub` reaches the real one.
#![cfg(all(unix, feature = "serve"))]

#[path = "../support/mod.rs"]
mod support;

/// A [`World`](world::World), or the end of a test that lacks Python.
macro_rules! world {
    () => {
        match crate::world::World::new() {
            Some(world) => world,
            None => return,
        }
    };
}

mod clients;
mod held;
mod held_back;
mod http;
mod limits;
mod nginx;
mod pulling;
mod safety;
mod world;
