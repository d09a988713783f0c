//! Names, each checked once when it is parsed. Code that holds one may put it in a path.

pub(crate) mod address;
pub(crate) mod hash;
pub(crate) mod model;
pub(crate) mod path;
pub(crate) mod repo;
pub(crate) mod revision;
pub(crate) mod text;
