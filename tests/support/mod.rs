//! What all test programs share. Each uses only a part of it.
#![allow(dead_code, unused_imports)]

mod fixture;
mod loopback;
mod memory_hub;
mod ranges;
mod tensors;
mod tools;
#[cfg(target_os = "linux")]
mod users;

pub use fixture::*;
pub use loopback::*;
pub use memory_hub::*;
pub use ranges::*;
pub use tensors::*;
pub use tools::*;
#[cfg(target_os = "linux")]
pub use users::*;
