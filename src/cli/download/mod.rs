//! `hfcache download`.

pub mod args;
pub mod forecast;
pub mod model;
pub mod run;
pub mod selection;
