//! The file system, with each platform's quirks behind a plain name. It knows nothing of the cache's layout.

#[cfg_attr(unix, path = "access_unix.rs")]
#[cfg_attr(windows, path = "access_windows.rs")]
mod access;
mod area;
mod entry;
mod fresh;
pub(crate) mod hashing;
mod lock;
mod paths;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod read;
mod remove;
mod temporary;
mod touch;

pub use access::*;
pub use area::*;
pub use entry::*;
pub use fresh::*;
pub use lock::*;
pub use paths::*;
pub use platform::*;
pub use read::*;
pub use remove::*;
pub use temporary::*;
pub use touch::*;
