/*
 * Verifying files.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_VERIFY_H
#define HFCACHE_VERIFY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "repo.h"
#include "scan.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The result of verifying a file.
typedef uint32_t hfc_check_state;
/// The content matches every known hash and size, and at least one hash is known.
#define HFC_CHECK_GOOD 0
/// The content does not match a known hash or size.
#define HFC_CHECK_CORRUPT 1
/// The snapshot has a link for the file, but its content is gone.
#define HFC_CHECK_MISSING 2
/// No hash is known for it, or it cannot be read.
#define HFC_CHECK_UNVERIFIABLE 3
/// The tree lists the file, but it was never downloaded. This is not damage.
#define HFC_CHECK_NOT_DOWNLOADED 4

/// The result for one verified file.
typedef struct {
    /// The file.
    const char *path;
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    const char *name;
    /// The repo that it is in, or NULL.
    const char *repo_id;
    /// The revision that it is in, or NULL.
    const char *commit;
    /// For a corrupt file, the hash or size that it should have. Otherwise NULL.
    const char *expected;
    /// For a corrupt file, the hash or size that it has. Otherwise NULL.
    const char *actual;
    /// The cause, to show to the user. Empty for a good file.
    const char *detail;
    /// Its size in bytes.
    uint64_t size;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// What was found.
    hfc_check_state state;
    /// Whether there is a tree, and the tree lacks this file.
    bool is_unlisted;
} hfc_check;

/// What to verify.
typedef struct hfc_verify_options hfc_verify_options;

/// What verifying found.
typedef struct hfc_verification hfc_verification;

/// Creates the default options: the whole cache.
/// Never NULL. Free it with `hfc_verify_options_free`.
hfc_verify_options *hfc_verify_options_new(void);

/// Verifies one repo.
hfc_status hfc_verify_options_set_repo(hfc_verify_options *options,
                                       hfc_repo_type repo_type,
                                       const char *repo_id,
                                       hfc_error **error);

/// Verifies one revision of the repo. NULL is "main".
hfc_status hfc_verify_options_set_revision(hfc_verify_options *options, const char *revision, hfc_error **error);

/// Compares the revision or the folder with a copy of this file list, instead of the cached one.
hfc_status hfc_verify_options_set_tree(hfc_verify_options *options, const hfc_tree *tree, hfc_error **error);

/// Verifies a plain folder in place of the cache: against the given tree, or else against what
/// `hf download --local-dir` recorded in it.
hfc_status hfc_verify_options_set_folder(hfc_verify_options *options, const char *folder, hfc_error **error);

/// Also lists the files that are in the tree but not in the snapshot, as `HFC_CHECK_NOT_DOWNLOADED`.
void hfc_verify_options_set_list_not_downloaded(hfc_verify_options *options, bool on);

/// Frees the options. NULL is fine.
void hfc_verify_options_free(hfc_verify_options *options);

/// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
/// Free `*out` with `hfc_verification_free`.
///
/// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an error.
///
/// `HFC_NOT_FOUND`: the repo or the revision is not cached.
hfc_status hfc_cache_verify(const hfc_cache *cache,
                            const hfc_verify_options *options,
                            const hfc_control *control,
                            hfc_verification **out,
                            hfc_error **error);

/// Returns whether no file is corrupt or missing.
bool hfc_verification_is_intact(const hfc_verification *verification);

/// Returns the bytes that were hashed. Each blob is read once, however many files link it.
uint64_t hfc_verification_bytes_read(const hfc_verification *verification);

/// Returns how many files have this result.
size_t hfc_verification_state_count(const hfc_verification *verification, hfc_check_state state);

/// Returns how many checks there are.
size_t hfc_verification_check_count(const hfc_verification *verification);

/// Copies the checks: one for each file of each revision, then one for each blob or shared file that no revision uses.
size_t hfc_verification_copy_checks(const hfc_verification *verification,
                                    size_t first,
                                    hfc_check *rows,
                                    size_t count,
                                    size_t row_size);

/// Copies the warnings, as in a scan. They include folders that could not be read.
size_t hfc_verification_copy_warnings(const hfc_verification *verification,
                                      size_t first,
                                      hfc_warning *rows,
                                      size_t count,
                                      size_t row_size);

/// Frees the verification. NULL is fine.
void hfc_verification_free(hfc_verification *verification);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
