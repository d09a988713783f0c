//! `hfcache download` and `hfcache pull`.

pub mod args;
mod forecast;
pub mod pull;
mod run;
mod selection;
