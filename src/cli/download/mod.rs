//! `hfcache download`.

pub mod args;
pub mod folder;
pub mod forecast;
pub mod model;
pub mod run;
pub mod selection;
