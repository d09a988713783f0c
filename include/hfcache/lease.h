/*
 * Protecting a loaded model.
 *
 * While a lease lives, no plan of this library removes its files, in any process: the plan lists them as kept, with
 * HFC_REASON_LEASED. A lease ends with its process, also after a crash. Other clients do not know of it.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_LEASE_H
#define HFCACHE_LEASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "model.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Keeps removals away from some files, until it is freed.
typedef struct hfc_lease hfc_lease;

/// Finds a whole model, marks it as used, and leases its files. `*found` is the model to load. Keep the lease until the
/// model is unloaded.
/// `found` may be NULL. If not, free `*found` with `hfc_model_list_free`.
/// Free `*out` with `hfc_lease_free`.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
hfc_status hfc_cache_lease_model(const hfc_cache *cache,
                                 const char *model,
                                 const hfc_control *control,
                                 hfc_model_list **found,
                                 hfc_lease **out,
                                 hfc_error **error);

/// Leases one cached file.
/// Free `*out` with `hfc_lease_free`.
///
/// `revision` may be NULL for "main". Give the commit, so that the file that you open is the one that is protected.
///
/// `HFC_NOT_FOUND`: the file is not cached.
hfc_status hfc_cache_lease_file(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *revision,
                                const char *filename,
                                const hfc_control *control,
                                hfc_lease **out,
                                hfc_error **error);

/// Returns false when the lease protects nothing: the cache is read-only or full, or its file system has no locks.
bool hfc_lease_is_effective(const hfc_lease *lease);

/// Ends the lease. NULL is fine.
void hfc_lease_free(hfc_lease *lease);

/// Records that a model is in use now, so that a size cap takes it last. A lease and a download do this too.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
hfc_status hfc_cache_mark_used(const hfc_cache *cache, const char *model, hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
