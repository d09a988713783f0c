//! What must stay. Every plan asks the one set of roots, when it is made and again under the repo's lock.
//!
//! `set` says which kind of root stands against which kind of removal. The other files each find some of the roots.

mod explain;
pub(crate) mod in_use;
pub(crate) mod keeps;
pub(crate) mod lasting;
pub(crate) mod newest;
pub(crate) mod set;
pub(crate) mod survey;
