/*
 * Repairing and deduplicating.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_MEND_H
#define HFCACHE_MEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "plan.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What to repair.
typedef struct hfc_repair_options hfc_repair_options;

/// What to dedupe.
typedef struct hfc_dedupe_options hfc_dedupe_options;

/// Creates the default options, which hash the whole cache.
/// Never NULL. Free it with `hfc_repair_options_free`.
hfc_repair_options *hfc_repair_options_new(void);

/// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
hfc_status hfc_repair_options_set_repo(hfc_repair_options *options,
                                       hfc_repo_type repo_type,
                                       const char *repo_id,
                                       hfc_error **error);

/// Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then not found.
void hfc_repair_options_set_quick(hfc_repair_options *options, bool on);

/// Keeps a ref without a snapshot if it is younger than this and a download seems to be running. The default is one
/// hour.
void hfc_repair_options_set_min_age(hfc_repair_options *options, uint64_t milliseconds);

/// Frees the options. NULL is fine.
void hfc_repair_options_free(hfc_repair_options *options);

/// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so that the
/// next download replaces it.
/// Free `*out` with `hfc_plan_free`.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
hfc_status hfc_cache_plan_repair(const hfc_cache *cache,
                                 const hfc_repair_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

/// Creates the default options.
/// Never NULL. Free it with `hfc_dedupe_options_free`.
hfc_dedupe_options *hfc_dedupe_options_new(void);

/// Skips files that are smaller than this. The default is 16 KiB.
void hfc_dedupe_options_set_min_size(hfc_dedupe_options *options, uint64_t bytes);

/// Frees the options. NULL is fine.
void hfc_dedupe_options_free(hfc_dedupe_options *options);

/// Plans to replace equal large files, written by any client, with links to one file in the shared store. Each is
/// hashed first.
/// Free `*out` with `hfc_plan_free`.
///
/// `HFC_UNSUPPORTED`: sharing is switched off, there are no symlinks, or the shared store is of an unknown version.
hfc_status hfc_cache_plan_dedupe(const hfc_cache *cache,
                                 const hfc_dedupe_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
