/*
 * Copying and moving into another cache.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_COPY_H
#define HFCACHE_COPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "delete.h"
#include "error.h"
#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How to copy or move.
typedef struct hfc_copy_options hfc_copy_options;

/// Creates the default options.
/// Never NULL. Free it with `hfc_copy_options_free`.
hfc_copy_options *hfc_copy_options_new(void);

/// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
void hfc_copy_options_set_self_contained(hfc_copy_options *options, bool on);

/// Frees the options. NULL is fine.
void hfc_copy_options_free(hfc_copy_options *options);

/// Plans a copy of repos, revisions, models and files into the cache whose root is `folder`, with their refs and trees.
/// The folder need not exist. Content that is there already is checked, and not sent again. Nothing is copied until
/// `hfc_plan_execute`.
/// Free `*out` with `hfc_plan_free`.
///
/// `HFC_INVALID_ARGUMENT`: the folder overlaps this cache. `HFC_NO_SPACE`: it has too little room.
hfc_status hfc_cache_plan_copy(const hfc_cache *cache,
                               const hfc_targets *targets,
                               const char *folder,
                               const hfc_copy_options *options,
                               const hfc_control *control,
                               hfc_plan **out,
                               hfc_error **error);

/// Plans what `hfc_cache_plan_copy` does, and then the removal of the targets from this cache.
/// Free `*out` with `hfc_plan_free`.
///
/// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read. After
/// any interruption, the same plan made again finishes the job.
///
/// `HFC_INCOMPLETE`: it would take an unfinished download, which must be resumed or discarded first.
hfc_status hfc_cache_plan_move(const hfc_cache *cache,
                               const hfc_targets *targets,
                               const char *folder,
                               const hfc_copy_options *options,
                               const hfc_control *control,
                               hfc_plan **out,
                               hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
