/*
 * Storing a file while you download it.
 *
 * For apps with their own HTTP client: begin a write, pass the bytes from the writer's offset on, or the missing
 * ranges from any number of threads, and commit. Call hfc_cache_set_ref after the last file.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_WRITER_H
#define HFCACHE_WRITER_H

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

/// Receives one file's bytes, and adds the file to the cache if they have the declared size and hash. It holds the
/// blob's lock until it is committed, discarded or freed. The calls that take it as `const` may run on many threads at
/// once. Any other call needs it alone.
typedef struct hfc_writer hfc_writer;

/// Starts to store a file that you will download.
/// Free `*out` with `hfc_writer_free`.
///
/// `etag` is required, and may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it:
/// as a git blob SHA-1, a plain SHA-256 or a git blob SHA-256. `xet_hash` may be NULL, and is only used to find the
/// content in the shared store. Cancelling `control` later also stops the writer.
///
/// Write the bytes from `hfc_writer_offset` on, then commit. If the repo, the shared store or a layer has the content,
/// it is linked at once and the offset equals the size, so there is nothing to download.
///
/// `HFC_BUSY`: another client was still writing the blob after the lock timeout. `HFC_NO_SPACE`: the file would not
/// fit.
hfc_status hfc_cache_begin_write(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const char *etag,
                                 uint64_t size,
                                 const char *xet_hash,
                                 const hfc_control *control,
                                 hfc_writer **out,
                                 hfc_error **error);

/// Works like `hfc_cache_begin_write`, but always needs the whole file, to replace what the cache has. Readers see the
/// old bytes until the new ones are committed.
/// Free `*out` with `hfc_writer_free`.
hfc_status hfc_cache_begin_overwrite(const hfc_cache *cache,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     const char *commit,
                                     const char *filename,
                                     const char *etag,
                                     uint64_t size,
                                     const char *xet_hash,
                                     const hfc_control *control,
                                     hfc_writer **out,
                                     hfc_error **error);

/// Works out the bytes still to download for a file: 0 if the repo or the shared store has the content, and the
/// remainder if there is a partial download. It takes no lock and writes nothing. `xet_hash` may be NULL.
/// `out` may be NULL.
hfc_status hfc_cache_bytes_needed(const hfc_cache *cache,
                                  hfc_repo_type repo_type,
                                  const char *repo_id,
                                  const char *etag,
                                  uint64_t size,
                                  const char *xet_hash,
                                  uint64_t *out,
                                  hfc_error **error);

/// Returns whether the content was already cached. Such a writer accepts no bytes, and committing it returns the file.
bool hfc_writer_is_cached(const hfc_writer *writer);

/// Returns where the next `hfc_writer_write` goes. When a download is resumed, it starts at the first missing byte. It
/// is 0 after a commit or a discard.
uint64_t hfc_writer_offset(const hfc_writer *writer);

/// Returns the partial file, for an app that fills it itself and then calls `hfc_writer_commit_filled`. NULL when the
/// content was cached. After a pause, the next writer treats runs of about 4 KiB of zeros in it as missing.
const char *hfc_writer_partial_path(const hfc_writer *writer);

/// Appends all `size` bytes. `bytes` may be NULL when `size` is 0. After any failure, free the writer.
///
/// `HFC_MISMATCH`: the file would exceed its declared size. The partial download is discarded.
hfc_status hfc_writer_write(hfc_writer *writer, const void *bytes, size_t size, hfc_error **error);

/// Puts all `size` bytes at `offset`. Any number of threads may call it at once, in any order. Bytes that were already
/// written are not overwritten. `bytes` may be NULL when `size` is 0.
///
/// `HFC_MISMATCH`: the range lies past the declared size. Nothing is written, and the writer can go on.
hfc_status hfc_writer_write_at(const hfc_writer *writer,
                               uint64_t offset,
                               const void *bytes,
                               size_t size,
                               hfc_error **error);

/// Some bytes of a file that follow each other.
typedef struct {
    /// Where they start.
    uint64_t offset;
    /// How many they are.
    uint64_t size;
} hfc_byte_range;

/// Copies the ranges that are still needed, in order of offset. Written ranges survive a pause or a crash. Writes
/// change the list, so copy all of it before you write.
size_t hfc_writer_copy_missing_ranges(const hfc_writer *writer,
                                      size_t first,
                                      hfc_byte_range *rows,
                                      size_t count,
                                      size_t row_size);

/// Discards the bytes so far and starts again from 0. Use it when a server ignores `Range`.
hfc_status hfc_writer_restart(hfc_writer *writer, hfc_error **error);

/// Checks the size and the hash, syncs, and publishes the file. Whatever the result, the writer has ended and only
/// needs freeing.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
///
/// `HFC_MISMATCH`: nothing is published. Too few bytes leave the partial to be resumed, and wrong bytes discard it.
hfc_status hfc_writer_commit(hfc_writer *writer, const hfc_control *control, hfc_lookup **out, hfc_error **error);

/// Works like `hfc_writer_commit`, when the app wrote to `hfc_writer_partial_path` itself, or moved a file there. The
/// app must have finished with that file. It is read back and hashed.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
hfc_status hfc_writer_commit_filled(hfc_writer *writer,
                                    const hfc_control *control,
                                    hfc_lookup **out,
                                    hfc_error **error);

/// Ends the write and removes the partial download. Content that was cached stays. The writer still needs freeing.
hfc_status hfc_writer_discard(hfc_writer *writer, hfc_error **error);

/// Frees the writer. If it was not committed or discarded, its partial download is kept for the next writer to resume.
/// NULL is fine.
void hfc_writer_free(hfc_writer *writer);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
