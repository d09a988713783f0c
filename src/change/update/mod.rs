//! Updates: what differs from upstream, and the removal of what an update has replaced.

pub(crate) mod compare;
pub(crate) mod superseded;
