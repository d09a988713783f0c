//! Models: the sets of files that load together.
//!
//! `select` tells them from a file list, and `needs` adds what their indexes name. `inventory` applies both to a scan.
//! The other files each hold one thing that an app does with a model.

mod copying;
pub mod description;
pub mod facts;
pub mod find;
mod inventory;
mod json;
mod list;
mod needs;
pub mod offer;
mod removal;
pub mod select;
mod superseded;
pub mod update;
mod usage;
