/*
 * Hashing any file.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_HASHES_H
#define HFCACHE_HASHES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "control.h"
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The size of a file, and the hashes that the Hub uses for it.
typedef struct hfc_hashes hfc_hashes;

/// Hashes any file, in or out of a cache, in one pass.
/// Free `*out` with `hfc_hashes_free`.
///
/// `HFC_NOT_FOUND`: there is no such file. `HFC_BUSY`: it changed while it was read.
hfc_status hfc_hashes_compute(const char *file, const hfc_control *control, hfc_hashes **out, hfc_error **error);

/// Returns the size in bytes.
uint64_t hfc_hashes_size(const hfc_hashes *hashes);

/// A file's size and hashes.
typedef struct {
    /// The size in bytes.
    uint64_t size;
    /// The git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
    const char *git_sha1;
    /// The plain SHA-256, which is the etag of a large (LFS) file.
    const char *sha256;
    /// The Xet hash, which is the file's name in the shared store.
    const char *xet_hash;
} hfc_hashes_info;

/// Copies the size and all the hashes.
size_t hfc_hashes_copy_info(const hfc_hashes *hashes, hfc_hashes_info *row, size_t row_size);

/// Returns the plain SHA-256, which is the etag of a large (LFS) file.
const char *hfc_hashes_sha256(const hfc_hashes *hashes);

/// Frees the hashes. NULL is fine.
void hfc_hashes_free(hfc_hashes *hashes);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
