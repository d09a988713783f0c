//! What all test programs share. Each uses only a part of it.
#![allow(dead_code, unused_imports)]

mod fixture;
mod loopback;
mod tools;

pub use fixture::*;
pub use loopback::*;
pub use tools::*;
