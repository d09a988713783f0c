/*
 * The version and the build.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_VERSION_H
#define HFCACHE_VERSION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Returns the version of the linked library, such as "1.2.3", as a static string. `HFC_VERSION` is the header's.
const char *hfc_version(void);

/// Returns whether this build has the Hub client. Without it, the `hfc_hub_*` calls fail with `HFC_UNSUPPORTED`.
bool hfc_hub_is_supported(void);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
