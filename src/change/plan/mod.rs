//! Plan, then execute: the shape of every call that removes or replaces something.

pub(crate) mod checks;
pub(crate) mod execution;
pub(crate) mod item;
pub(crate) mod ledger;
pub(crate) mod proposal;
pub(crate) mod removed;
