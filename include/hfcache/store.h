/*
 * Storing whole files.
 *
 * Store each file under its commit, then call hfc_cache_set_ref. Until a ref points at the commit, a lookup of "main"
 * does not find the files, and a prune may remove them.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_STORE_H
#define HFCACHE_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "lookup.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What happens to the source of a file that is stored.
typedef uint32_t hfc_transfer;
/// The source is left unchanged.
#define HFC_TRANSFER_COPY 0
/// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
#define HFC_TRANSFER_MOVE 1

/// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is freed.
typedef struct hfc_hold hfc_hold;

/// Stores a file from memory.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
///
/// `commit` has 40 or 64 hex digits. `filename` is the file's path in the repo. `bytes` may be NULL when `size` is 0.
/// No ref changes: call `hfc_cache_set_ref` afterwards.
///
/// `etag` may be NULL. It is then the SHA-256 for a file of 1 MiB or more, and the git blob hash for a smaller one.
/// Only a file whose etag is a plain SHA-256 enters the shared store. If the cache already has a blob with that etag,
/// it is checked, and replaced if it is damaged.
///
/// `HFC_MISMATCH`: the bytes do not match the etag, and nothing is stored. `HFC_BUSY`: see `hfc_cache_begin_write`.
hfc_status hfc_cache_store_bytes(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const char *etag,
                                 const void *bytes,
                                 size_t size,
                                 const hfc_control *control,
                                 hfc_lookup **out,
                                 hfc_error **error);

/// Stores the finished file at `source`, as `hfc_cache_store_bytes` does. `etag` may be NULL, though an etag saves one
/// pass over the file.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
///
/// `HFC_NOT_FOUND`: there is no such file.
hfc_status hfc_cache_store_file(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *commit,
                                const char *filename,
                                const char *etag,
                                const char *source,
                                hfc_transfer transfer,
                                const hfc_control *control,
                                hfc_lookup **out,
                                hfc_error **error);

/// Points a ref at a commit. `name` may be NULL for "main". Call it last, after the files are stored.
///
/// `HFC_NOT_FOUND`: no file of the commit is stored or marked absent.
hfc_status hfc_cache_set_ref(const hfc_cache *cache,
                             hfc_repo_type repo_type,
                             const char *repo_id,
                             const char *name,
                             const char *commit,
                             const hfc_control *control,
                             hfc_error **error);

/// Records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call this only
/// when the Hub itself said so.
///
/// `HFC_ALREADY_EXISTS`: the file is cached.
hfc_status hfc_cache_mark_absent(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const hfc_control *control,
                                 hfc_error **error);

/// Protects a repo from removal until the hold ends.
/// Free `*out` with `hfc_hold_free`.
///
/// Each write takes a hold itself. Take your own around several writes and the final `hfc_cache_set_ref`: until the ref
/// is set the revision is detached, and a prune would remove it.
///
/// `HFC_BUSY`: a removal was still running after the lock timeout.
hfc_status hfc_cache_hold(const hfc_cache *cache,
                          hfc_repo_type repo_type,
                          const char *repo_id,
                          const hfc_control *control,
                          hfc_hold **out,
                          hfc_error **error);

/// Releases the hold. NULL is fine.
void hfc_hold_free(hfc_hold *hold);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
