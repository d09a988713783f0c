//! The version and the build.

use super::types::Text;

/// Returns the version of the linked library, such as "1.2.3", as a static string. `HFC_VERSION` is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_version() -> Text {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Returns whether this build has the Hub client. Without it, the `hfc_hub_*` calls fail with `HFC_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_is_supported() -> bool {
    cfg!(feature = "hub")
}
