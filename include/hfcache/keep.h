/*
 * Keeping models.
 *
 * No prune, size cap or update takes what is kept. A keep lasts until it is lifted or a removal names its target, and
 * follows its name through an update, a copy and a move. An import with no commit of the Hub is kept from the start.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_KEEP_H
#define HFCACHE_KEEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Something that is kept.
typedef struct {
    /// As `hfc_cache_unkeep` and `hfc_targets_add` take it.
    const char *target;
} hfc_keep_info;

/// All that is kept.
typedef struct hfc_keep_list hfc_keep_list;

/// Keeps a model such as "org/name:Q4_K_M", a repo such as "org/name", or a revision or file as `hfc_targets_add` takes it.
///
/// `HFC_NOT_FOUND`: it is not cached.
hfc_status hfc_cache_keep(const hfc_cache *cache,
                          const char *target,
                          const hfc_control *control,
                          hfc_error **error);

/// Lifts the keep of a target. For a repo, that is every keep in it.
///
/// `HFC_NOT_FOUND`: it is not kept by that name.
hfc_status hfc_cache_unkeep(const hfc_cache *cache, const char *target, const hfc_control *control, hfc_error **error);

/// Lists all that is kept, sorted by repo.
/// Free `*out` with `hfc_keep_list_free`.
hfc_status hfc_cache_list_keeps(const hfc_cache *cache,
                                const hfc_control *control,
                                hfc_keep_list **out,
                                hfc_error **error);

/// Copies the keeps.
size_t hfc_keep_list_copy(const hfc_keep_list *keeps, size_t first, hfc_keep_info *rows, size_t count, size_t row_size);

/// Frees the list. NULL is fine.
void hfc_keep_list_free(hfc_keep_list *keeps);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
