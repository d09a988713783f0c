//! Plans, and their kinds. Each call that removes or replaces something is planned first.

pub(crate) mod assets;
pub(crate) mod copy;
pub(crate) mod defaults;
pub(crate) mod delete;
pub(crate) mod mend;
pub(crate) mod plan;
