//! Names, locations and hashes.

mod location;
mod names;
pub mod xet;
