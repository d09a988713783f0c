/*
 * Strings that you own.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_STRING_H
#define HFCACHE_STRING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A string that the caller owns.
typedef struct hfc_string hfc_string;

/// Returns the string's characters, which are valid until it is freed. NULL for a NULL string.
const char *hfc_string_data(const hfc_string *string);

/// Frees the string. NULL is fine.
void hfc_string_free(hfc_string *string);

/// Formats bytes in decimal units as `huggingface_hub` does, such as "91.6M".
/// Never NULL. Free it with `hfc_string_free`.
hfc_string *hfc_size_format(uint64_t bytes);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
