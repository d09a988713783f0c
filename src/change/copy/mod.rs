//! Copying and moving into another cache. A move is a copy, and then an ordinary removal of what has arrived.

pub(crate) mod dependents;
pub(crate) mod destination;
mod overall;
pub(crate) mod plan;
pub(crate) mod prepare;
pub(crate) mod refs;
pub(crate) mod root;
pub(crate) mod selection;
pub(crate) mod targets;
pub(crate) mod transfer;
