//! Bytes as text, and paths as bytes.

use std::borrow::Cow;
use std::path::Path;

/// The text of a file as any editor saves it: UTF-8, or UTF-16 with its byte order mark.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[cfg(unix)]
pub fn path_from_bytes(bytes: &[u8]) -> &Path {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).as_ref()
}

/// Paths are UTF-8 here. Other bytes become the empty path, which names nothing.
#[cfg(windows)]
pub fn path_from_bytes(bytes: &[u8]) -> &Path {
    str::from_utf8(bytes).unwrap_or_default().as_ref()
}

pub fn path_to_bytes(path: &Path) -> Cow<'_, [u8]> {
    if cfg!(windows) && path.to_str().is_none() {
        return path.to_string_lossy().into_owned().into_bytes().into();
    }
    path.as_os_str().as_encoded_bytes().into()
}

/// A relative path as names in a repo are spelled: with `/` between its parts on every platform.
pub fn with_slashes(path: &Path) -> Vec<u8> {
    path_to_bytes(path).iter().map(|&byte| if std::path::is_separator(byte.into()) { b'/' } else { byte }).collect()
}
