/*
 * Trees: the list of files in a commit.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_TREE_H
#define HFCACHE_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One file of a commit, as the Hub lists it.
typedef struct {
    /// The file's path in the repo.
    const char *name;
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    const char *blob_id;
    /// The SHA-256 of a large file, or NULL.
    const char *lfs_sha256;
    /// The Xet hash that the Hub gives, or NULL.
    const char *xet_hash;
    /// The file's etag: `lfs_sha256` if it has one, and otherwise `blob_id`.
    const char *etag;
    /// The size of the content in bytes.
    uint64_t size;
} hfc_tree_entry;

/// Every file of a commit, sorted by name.
typedef struct hfc_tree hfc_tree;

/// Creates an empty tree.
/// Never NULL. Free it with `hfc_tree_free`.
hfc_tree *hfc_tree_new(void);

/// Adds a file, replacing any of the same name. `lfs_sha256` and `xet_hash` may be NULL. Take all values from the
/// Hub's listing. A file is checked against `lfs_sha256` if it has one, and against `blob_id` otherwise.
///
/// The strings of rows that were copied from the tree before are no longer valid.
hfc_status hfc_tree_add(hfc_tree *tree,
                        const char *filename,
                        uint64_t size,
                        const char *blob_id,
                        const char *lfs_sha256,
                        const char *xet_hash,
                        hfc_error **error);

/// Copies the files.
size_t hfc_tree_copy_entries(const hfc_tree *tree, size_t first, hfc_tree_entry *rows, size_t count, size_t row_size);

/// Frees the tree. NULL is fine.
void hfc_tree_free(hfc_tree *tree);

/// Reads a commit's cached tree.
/// Free `*out` with `hfc_tree_free`.
///
/// If there is none, or it cannot be parsed, the call succeeds and `*out` is NULL.
///
/// `HFC_LIMIT_EXCEEDED`: the tree is too large, such as a file of more than 256 MiB.
hfc_status hfc_cache_read_tree(const hfc_cache *cache,
                               hfc_repo_type repo_type,
                               const char *repo_id,
                               const char *commit,
                               hfc_tree **out,
                               hfc_error **error);

/// Caches a commit's tree. It must list every file, because clients trust it instead of asking the Hub.
hfc_status hfc_cache_write_tree(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *commit,
                                const hfc_tree *tree,
                                const hfc_control *control,
                                hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
