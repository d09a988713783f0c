//! Strings that you own.

use std::ffi::CString;
use std::path::PathBuf;

use super::guard::{free, owned};
use super::output::{c_path, c_text, lend};
use super::types::{Owned, Text};
use crate::base::names::hash::Commit;
use crate::base::size::format_size;

/// A string that the caller owns.
pub struct hfc_string(CString);

impl From<String> for hfc_string {
    fn from(value: String) -> Self {
        Self(c_text(value))
    }
}

impl From<PathBuf> for hfc_string {
    fn from(value: PathBuf) -> Self {
        Self(c_path(value))
    }
}

impl From<Commit> for hfc_string {
    fn from(commit: Commit) -> Self {
        Self(c_text(commit.as_str()))
    }
}

/// Returns the string's characters, which are valid until it is freed. NULL for a NULL string.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_string_data(string: Option<&hfc_string>) -> Text {
    lend(string.map(|string| &string.0))
}

/// Frees the string. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_string_free(string: Owned<hfc_string>) {
    free(string);
}

/// Formats bytes in decimal units as `huggingface_hub` does, such as "91.6M".
#[unsafe(no_mangle)]
pub extern "C" fn hfc_size_format(bytes: u64) -> Owned<hfc_string> {
    owned(format_size(bytes).into())
}
