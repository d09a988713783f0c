//! Names, each checked once when it is parsed. Code that holds one may put it in a path.

/// Gives a checked `String` newtype its read-only views.
macro_rules! text_views {
    ($name:ident) => {
        impl $name {
            /// The name as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

mod hash;
mod path;
mod repo;
mod revision;

pub(crate) use hash::is_etag;
pub use hash::{Commit, Etag, EtagKind, XetHash};
pub use path::RepoPath;
pub use repo::{Repo, RepoType};
pub use revision::{Pin, PinSource, RefName, Revision};

pub(crate) fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
