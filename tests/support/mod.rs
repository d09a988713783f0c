//! What all test programs share. Each uses only a part of it.
#![allow(dead_code, unused_imports)]

mod fixture;
mod loopback;
mod ranges;
mod tools;
#[cfg(target_os = "linux")]
mod users;

pub use fixture::*;
pub use loopback::*;
pub use ranges::*;
pub use tools::*;
#[cfg(target_os = "linux")]
pub use users::*;
