//! Results go to standard output in the chosen format, and everything else to standard error.
//!
//! Whatever is given to this module is escaped here, so callers pass names and the library's messages as they are.

pub mod events;
pub mod json;
pub mod listing;
pub mod printer;
pub mod record;
pub mod stderr;
pub mod table;
pub mod text;
