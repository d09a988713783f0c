//! What this build is.

use std::ffi::c_char;

/// The version of the library that is linked, such as "1.2.3". `HFC_VERSION` is that of the header. Static.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Whether this build has the Hub client. Without it, the `hfc_hub_*` calls fail with `HFC_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_is_supported() -> bool {
    cfg!(feature = "hub")
}
