//! Selecting files with patterns.

use super::call::{OutError, call};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{required, text};
use super::types::{Each, Owned, Text};
use crate::base::patterns::Patterns;

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
#[derive(Default)]
pub struct hfc_patterns(pub(super) Patterns);

/// Creates an empty set of patterns, which selects every file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_patterns_new() -> Owned<hfc_patterns> {
    owned(hfc_patterns::default())
}

/// Adds an include pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_include(
    patterns: Option<&mut hfc_patterns>,
    pattern: Each<Text>,
    error: OutError,
) -> hfc_status {
    call(error, || required("patterns", patterns)?.0.include(text("pattern", pattern)?).map(drop))
}

/// Adds an exclude pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_exclude(
    patterns: Option<&mut hfc_patterns>,
    pattern: Each<Text>,
    error: OutError,
) -> hfc_status {
    call(error, || required("patterns", patterns)?.0.exclude(text("pattern", pattern)?).map(drop))
}

/// Frees the patterns. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_patterns_free(patterns: Owned<hfc_patterns>) {
    free(patterns);
}
