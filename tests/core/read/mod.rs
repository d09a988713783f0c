//! Lookups and scans.

mod reading;
#[cfg(unix)]
mod reading_odd;
