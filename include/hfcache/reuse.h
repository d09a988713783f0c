/*
 * Files that other apps hold.
 *
 * The built-in client reuses them through hfc_download_options_add_reuse_folder.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_REUSE_H
#define HFCACHE_REUSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "repo.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
typedef struct {
    /// The file outside.
    const char *path;
    /// A repo that has the same bytes.
    const char *repo_id;
    /// That repo's file, under `snapshots/`.
    const char *cached_path;
    /// The size in bytes.
    uint64_t size;
    /// The type of that repo.
    hfc_repo_type repo_type;
} hfc_duplicate;

/// Files that are held twice, sorted by path.
typedef struct hfc_duplicate_list hfc_duplicate_list;

/// Stores those files of `tree` whose content lies under `folder`, before your own transport fetches the rest. `tree`
/// lists only the files that you want. `folder` may be NULL for those of Ollama and LM Studio.
/// `reused_bytes` may be NULL.
///
/// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so the other
/// app's file never changes, and its later edits do not reach the cache.
hfc_status hfc_cache_reuse(const hfc_cache *cache,
                           const char *folder,
                           hfc_repo_type repo_type,
                           const char *repo_id,
                           const char *commit,
                           const hfc_tree *tree,
                           const hfc_control *control,
                           uint64_t *reused_bytes,
                           hfc_error **error);

/// Lists the files under `folder` that the writable cache holds too, and writes nothing. `folder` may be NULL for those
/// of Ollama and LM Studio.
/// Free `*out` with `hfc_duplicate_list_free`.
///
/// Links and hard links to the cache's files are not listed, since they take no space.
hfc_status hfc_cache_find_duplicates(const hfc_cache *cache,
                                     const char *folder,
                                     const hfc_control *control,
                                     hfc_duplicate_list **out,
                                     hfc_error **error);

/// Copies the files.
size_t hfc_duplicate_list_copy(const hfc_duplicate_list *list,
                               size_t first,
                               hfc_duplicate *rows,
                               size_t count,
                               size_t row_size);

/// Frees the list. NULL is fine.
void hfc_duplicate_list_free(hfc_duplicate_list *list);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
