/*
 * The assets folder and the Xet folder.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_ASSETS_H
#define HFCACHE_ASSETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "string.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A folder and its disk usage. Links are not followed.
typedef struct {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    const char *name;
    /// The folder.
    const char *path;
    /// The bytes of its files.
    uint64_t size;
    /// When any of its files was last written.
    int64_t last_modified_ns;
    /// How many files it holds.
    size_t file_count;
} hfc_folder_usage;

/// A list of folders, sorted by name.
typedef struct hfc_usage_list hfc_usage_list;

/// Creates a folder for a library's own files and gives its path, like Python's `cached_assets_path`. `name_space` and
/// `subfolder` may be NULL for "default".
/// Free `*out` with `hfc_string_free`.
hfc_status hfc_cache_asset_path(const hfc_cache *cache,
                                const char *library,
                                const char *name_space,
                                const char *subfolder,
                                hfc_string **out,
                                hfc_error **error);

/// Lists every subfolder of the assets folder, with its size.
/// Free `*out` with `hfc_usage_list_free`.
hfc_status hfc_cache_list_assets(const hfc_cache *cache,
                                 const hfc_control *control,
                                 hfc_usage_list **out,
                                 hfc_error **error);

/// Removes a library's assets: all of them when `name_space` is NULL, and all of a namespace when `subfolder` is. What
/// does not exist, or is reached through a symlink, is skipped. A cancel leaves the files that were not reached.
/// `freed_bytes` may be NULL.
hfc_status hfc_cache_remove_assets(const hfc_cache *cache,
                                   const char *library,
                                   const char *name_space,
                                   const char *subfolder,
                                   const hfc_control *control,
                                   uint64_t *freed_bytes,
                                   hfc_error **error);

/// Lists what `hfc_cache_clear_xet` would free in each environment of the Xet folder.
/// Free `*out` with `hfc_usage_list_free`.
hfc_status hfc_cache_list_xet(const hfc_cache *cache,
                              const hfc_control *control,
                              hfc_usage_list **out,
                              hfc_error **error);

/// Removes what `hf_xet` keeps to speed up uploads. `environment` may be NULL for all.
/// `freed_bytes` may be NULL.
hfc_status hfc_cache_clear_xet(const hfc_cache *cache,
                               const char *environment,
                               const hfc_control *control,
                               uint64_t *freed_bytes,
                               hfc_error **error);

/// Copies the folders.
size_t hfc_usage_list_copy(const hfc_usage_list *usages,
                           size_t first,
                           hfc_folder_usage *rows,
                           size_t count,
                           size_t row_size);

/// Frees the list. NULL is fine.
void hfc_usage_list_free(hfc_usage_list *usages);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
