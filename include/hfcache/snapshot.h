/*
 * Finding a revision's folder.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_SNAPSHOT_H
#define HFCACHE_SNAPSHOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "error.h"
#include "patterns.h"
#include "repo.h"
#include "string.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether a snapshot has the files that were asked for.
typedef uint32_t hfc_completeness;
/// There is no cached tree to compare with.
#define HFC_SNAPSHOT_UNKNOWN 0
/// The snapshot has every file of its tree that the patterns select.
#define HFC_SNAPSHOT_COMPLETE 1
/// The snapshot lacks some of the selected files.
#define HFC_SNAPSHOT_INCOMPLETE 2

/// A revision's folder, and which files it lacks.
typedef struct hfc_snapshot hfc_snapshot;

/// Finds a revision's folder, without checking its files.
/// Free `*out` with `hfc_string_free`.
///
/// `revision` may be NULL for "main". If it is not cached, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_snapshot_path(const hfc_cache *cache,
                                   hfc_repo_type repo_type,
                                   const char *repo_id,
                                   const char *revision,
                                   hfc_string **out,
                                   hfc_error **error);

/// Finds a revision's folder, and compares it with the cached tree to see which files it lacks.
/// Free `*out` with `hfc_snapshot_free`.
///
/// `revision` may be NULL for "main", and `patterns` for every file. If the revision is not cached, the call succeeds
/// and `*out` is NULL. If only its tree is cached, the snapshot is incomplete and its folder may not exist.
hfc_status hfc_cache_snapshot(const hfc_cache *cache,
                              hfc_repo_type repo_type,
                              const char *repo_id,
                              const char *revision,
                              const hfc_patterns *patterns,
                              hfc_snapshot **out,
                              hfc_error **error);

/// Where a snapshot is, and whether it is complete.
typedef struct {
    /// The folder: `snapshots/<commit>`.
    const char *path;
    /// The commit.
    const char *commit;
    /// Whether it has all of the selected files.
    hfc_completeness completeness;
} hfc_snapshot_info;

/// Copies the snapshot's folder, commit and completeness.
size_t hfc_snapshot_copy_info(const hfc_snapshot *snapshot, hfc_snapshot_info *row, size_t row_size);

/// Returns each selected file that the snapshot lacks, in sorted order. NULL past the end.
const char *hfc_snapshot_missing_file(const hfc_snapshot *snapshot, size_t index);

/// Frees the snapshot. NULL is fine.
void hfc_snapshot_free(hfc_snapshot *snapshot);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
