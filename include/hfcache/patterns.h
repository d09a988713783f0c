/*
 * Selecting files with patterns.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_PATTERNS_H
#define HFCACHE_PATTERNS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
typedef struct hfc_patterns hfc_patterns;

/// Creates an empty set of patterns, which selects every file.
/// Never NULL. Free it with `hfc_patterns_free`.
hfc_patterns *hfc_patterns_new(void);

/// Adds an include pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
hfc_status hfc_patterns_include(hfc_patterns *patterns, const char *pattern, hfc_error **error);

/// Adds an exclude pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
hfc_status hfc_patterns_exclude(hfc_patterns *patterns, const char *pattern, hfc_error **error);

/// Frees the patterns. NULL is fine.
void hfc_patterns_free(hfc_patterns *patterns);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
