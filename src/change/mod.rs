//! Plans, and their kinds. Each call that removes or replaces something is planned first.

pub(crate) mod assets;
pub(crate) mod copy;
pub(crate) mod defaults;
pub(crate) mod delete;
pub(crate) mod downloading;
pub(crate) mod hashes;
pub(crate) mod list_models;
pub(crate) mod mend;
pub(crate) mod plan;
pub(crate) mod roots;
pub(crate) mod target;
pub(crate) mod update;
