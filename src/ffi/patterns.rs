//! Selecting files with patterns.

use std::ffi::c_char;

use super::call::call;
use super::error::{hfc_error, hfc_status};
use super::guard::{free, or_neutral, owned};
use super::input::{repo_path, required, text};
use crate::base::patterns::Patterns;

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
#[derive(Default)]
pub struct hfc_patterns(pub(super) Patterns);

/// Creates an empty set of patterns, which selects every file. Never NULL. Free it with `hfc_patterns_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_patterns_new() -> *mut hfc_patterns {
    owned(hfc_patterns::default())
}

/// Adds an include pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_include(
    patterns: Option<&mut hfc_patterns>,
    pattern: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || required("patterns", patterns)?.0.include(text("pattern", pattern)?).map(drop))
}

/// Adds an exclude pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_exclude(
    patterns: Option<&mut hfc_patterns>,
    pattern: *const c_char,
    error: *mut *mut hfc_error,
) -> hfc_status {
    call(error, || required("patterns", patterns)?.0.exclude(text("pattern", pattern)?).map(drop))
}

/// Returns whether a file is selected. NULL patterns select every file. A name that is not valid is never selected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_selects(patterns: Option<&hfc_patterns>, filename: *const c_char) -> bool {
    or_neutral(|| repo_path(filename).ok().map(|name| patterns.is_none_or(|patterns| patterns.0.selects(&name))))
}

/// Frees the patterns. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_free(patterns: *mut hfc_patterns) {
    free(patterns);
}
