//! Copying and moving into another cache. A move is a copy, and then an ordinary removal of what has arrived.
//!
//! `cargo` says what goes, `destination` what that needs there, `deliver` writes it, `dependents` mends the
//! destination's links into the source, and `plan` joins them.

pub(crate) mod cargo;
pub(crate) mod deliver;
pub(crate) mod dependents;
pub(crate) mod destination;
pub(crate) mod plan;
