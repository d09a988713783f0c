/*
 * Pinning a revision.
 *
 * A ref can move between two lookups. Pin it first, and all files of a model come from the same commit.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_PIN_H
#define HFCACHE_PIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "error.h"
#include "lookup.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where a pin's commit came from.
typedef uint32_t hfc_pin_source;
/// The caller gave the commit.
#define HFC_PIN_FROM_CALLER 0
/// It came from the cached ref.
#define HFC_PIN_FROM_CACHE 1
/// It came from the Hub.
#define HFC_PIN_FROM_HUB 2
/// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
#define HFC_PIN_FROM_FALLBACK 3

/// What a pin was made from, and its commit.
typedef struct {
    /// The repo that the pin was made for.
    const char *repo_id;
    /// The ref or commit that was asked for.
    const char *requested;
    /// The pinned commit. Give it as the revision to a call that takes no pin.
    const char *commit;
    /// The type of the repo.
    hfc_repo_type repo_type;
    /// Where the commit came from.
    hfc_pin_source source;
} hfc_pin_info;

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
typedef struct hfc_pin hfc_pin;

/// Resolves a revision once, from the cache alone.
/// Free `*out` with `hfc_pin_free`.
///
/// `revision` may be NULL for "main". When its ref is not cached, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_pin(const hfc_cache *cache,
                         hfc_repo_type repo_type,
                         const char *repo_id,
                         const char *revision,
                         hfc_pin **out,
                         hfc_error **error);

/// Works like `hfc_cache_resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that the
/// pin was made from is resolved in that repo.
/// Free `*out` with `hfc_lookup_free`.
hfc_status hfc_cache_resolve_pinned(const hfc_cache *cache,
                                    hfc_repo_type repo_type,
                                    const char *repo_id,
                                    const hfc_pin *pin,
                                    const char *filename,
                                    hfc_lookup **out,
                                    hfc_error **error);

/// Copies the pin's repo and commit.
size_t hfc_pin_copy_info(const hfc_pin *pin, hfc_pin_info *row, size_t row_size);

/// Frees the pin. NULL is fine.
void hfc_pin_free(hfc_pin *pin);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
