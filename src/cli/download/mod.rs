//! `hfcache download`.

pub mod args;
pub mod forecast;
pub mod run;
pub mod selection;
