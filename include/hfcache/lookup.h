/*
 * Finding a file.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_LOOKUP_H
#define HFCACHE_LOOKUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "error.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the cache knows about a file.
typedef uint32_t hfc_lookup_state;
/// The file is not cached, and may or may not exist on the Hub.
#define HFC_LOOKUP_MISS 0
/// The file is cached.
#define HFC_LOOKUP_CACHED 1
/// The cache has recorded that the Hub has no such file at this commit.
#define HFC_LOOKUP_ABSENT 2

/// The result of looking for a file, storing it or downloading it.
///
/// The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read late: from
/// the disk, at the first call of any getter but those for the state and the path. Get them before anything can
/// remove or replace the file.
typedef struct hfc_lookup hfc_lookup;

/// Looks for a file in the cache, without using the network or writing.
/// Free `*out` with `hfc_lookup_free`.
///
/// `revision` is a ref or a full commit, or NULL for "main". `filename` is the file's path in the repo, such as
/// "onnx/model.onnx". A miss is not an error: the lookup has a state. If the repo is cached only under one other letter
/// case, that one is used.
///
/// `HFC_INVALID_ARGUMENT`: a name is not valid, or would lead out of the cache.
hfc_status hfc_cache_resolve(const hfc_cache *cache,
                             hfc_repo_type repo_type,
                             const char *repo_id,
                             const char *revision,
                             const char *filename,
                             hfc_lookup **out,
                             hfc_error **error);

/// Returns whether the file is cached, known to be absent, or neither.
hfc_lookup_state hfc_lookup_get_state(const hfc_lookup *lookup);

/// Returns the path to open, which is under `snapshots/`. NULL unless the file is cached.
const char *hfc_lookup_path(const hfc_lookup *lookup);

/// A file that is in the cache.
typedef struct {
    /// The path to open, which is under `snapshots/`.
    const char *path;
    /// The blob that the file links to, or the file's own path for a copy.
    const char *blob_path;
    /// The commit that it belongs to.
    const char *commit;
    /// The file's etag, which names its blob. NULL for a copy.
    const char *etag;
    /// Its size in bytes.
    uint64_t size;
} hfc_cached_file;

/// Copies the file, if it is cached.
size_t hfc_lookup_copy_file(const hfc_lookup *lookup, hfc_cached_file *row, size_t row_size);

/// Returns the commit that the revision resolved to, or NULL if it could not be resolved.
const char *hfc_lookup_commit(const hfc_lookup *lookup);

/// Returns how many commits `hfc_lookup_cached_commit` gives.
size_t hfc_lookup_cached_commit_count(const hfc_lookup *lookup);

/// Returns each cached commit of the repo, if the requested revision is not cached. An app can offer those instead.
/// NULL past the end.
const char *hfc_lookup_cached_commit(const hfc_lookup *lookup, size_t index);

/// Frees the lookup. NULL is fine.
void hfc_lookup_free(hfc_lookup *lookup);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
