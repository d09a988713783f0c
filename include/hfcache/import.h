/*
 * Importing a plain folder.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_IMPORT_H
#define HFCACHE_IMPORT_H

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

/// Where an imported revision's commit came from.
typedef uint32_t hfc_commit_source;
/// The caller gave it.
#define HFC_COMMIT_FROM_CALLER 0
/// `hf download --local-dir` recorded it, and no file has been changed or added since.
#define HFC_COMMIT_FROM_METADATA 1
/// It is a hash of the files' names and contents. The Hub does not know it.
#define HFC_COMMIT_FROM_CONTENT 2

/// How to import.
typedef struct hfc_import_options hfc_import_options;

/// The revision that an import made.
typedef struct {
    /// The snapshot's folder.
    const char *path;
    /// The revision's commit.
    const char *commit;
    /// The commit that the ref pointed at before the import moved it, or NULL.
    const char *previous_commit;
    /// The total size of the imported files in bytes.
    uint64_t size;
    /// How many files the folder had.
    size_t file_count;
    /// Where the commit came from.
    hfc_commit_source commit_source;
    /// How many of the files are only pointers of git-lfs. A model that needs one is not complete.
    size_t lfs_pointer_count;
} hfc_imported_info;

/// What an import did.
typedef struct hfc_imported hfc_imported;

/// Creates the default options.
/// Never NULL. Free it with `hfc_import_options_free`.
hfc_import_options *hfc_import_options_new(void);

/// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its content.
hfc_status hfc_import_options_set_commit(hfc_import_options *options, const char *commit, hfc_error **error);

/// Sets the ref to point at the commit, or none for NULL. The default is "main".
hfc_status hfc_import_options_set_ref(hfc_import_options *options, const char *name, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_import_options_free(hfc_import_options *options);

/// Copies a plain folder into the cache as one revision. The folder is not changed.
/// `out` may be NULL. If not, free `*out` with `hfc_imported_free`.
///
/// `HFC_MISMATCH` or `HFC_ALREADY_EXISTS`: a file contradicts the commit's tree or its cached file; nothing is stored.
/// `HFC_NOT_FOUND`: there is no such folder.
hfc_status hfc_cache_import(const hfc_cache *cache,
                            const char *folder,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const hfc_import_options *options,
                            const hfc_control *control,
                            hfc_imported **out,
                            hfc_error **error);

/// Copies what the import did.
size_t hfc_imported_copy_info(const hfc_imported *imported, hfc_imported_info *row, size_t row_size);

/// Frees the result. NULL is fine.
void hfc_imported_free(hfc_imported *imported);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
