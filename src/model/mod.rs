//! Models: the sets of files that load together.
//!
//! `select` tells them from a file list. `revision` applies that to one snapshot, and `inventory` to a repo.

pub mod description;
pub mod facts;
pub mod find;
pub mod inventory;
mod json;
pub mod last_use;
pub(crate) mod needs;
pub mod revision;
pub mod select;
mod stored;
pub mod update;
