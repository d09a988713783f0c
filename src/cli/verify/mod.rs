//! `hfcache verify`.

pub mod args;
pub mod coverage;
pub mod report;
pub mod run;
