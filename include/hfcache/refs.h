/*
 * Reading refs.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_REFS_H
#define HFCACHE_REFS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "error.h"
#include "repo.h"
#include "string.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A branch or a tag, and the commit that it points at.
typedef struct {
    /// The ref's name, such as "main" or "refs/pr/1".
    const char *name;
    /// The commit. Its snapshot may be missing.
    const char *commit;
} hfc_ref_info;

/// A list of refs.
typedef struct hfc_ref_list hfc_ref_list;

/// Reads the commit that a ref points at.
/// Free `*out` with `hfc_string_free`.
///
/// `name` may be NULL for "main". If the ref is not cached or is damaged, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_read_ref(const hfc_cache *cache,
                              hfc_repo_type repo_type,
                              const char *repo_id,
                              const char *name,
                              hfc_string **out,
                              hfc_error **error);

/// Lists a repo's readable refs, sorted by name. A repo that is not cached has none.
/// Free `*out` with `hfc_ref_list_free`.
hfc_status hfc_cache_list_refs(const hfc_cache *cache,
                               hfc_repo_type repo_type,
                               const char *repo_id,
                               hfc_ref_list **out,
                               hfc_error **error);

/// Copies the refs.
size_t hfc_ref_list_copy(const hfc_ref_list *refs, size_t first, hfc_ref_info *rows, size_t count, size_t row_size);

/// Frees the refs. NULL is fine.
void hfc_ref_list_free(hfc_ref_list *refs);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
