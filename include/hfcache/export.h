/*
 * Exporting a revision as a plain folder.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_EXPORT_H
#define HFCACHE_EXPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "patterns.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the files of an exported folder are.
typedef uint32_t hfc_export_mode;
/// Files of their own, which may be edited, and outlast the cache.
#define HFC_EXPORT_COPY 0
/// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the cache.
#define HFC_EXPORT_SYMLINK 1
/// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
/// corrupts the cache.
#define HFC_EXPORT_HARD_LINK 2

/// How to export.
typedef struct hfc_export_options hfc_export_options;

/// The files that an export wrote.
typedef struct {
    /// The revision's commit.
    const char *commit;
    /// The total size of the exported files in bytes.
    uint64_t size;
    /// How many of the revision's files are now in the folder.
    size_t file_count;
} hfc_exported_info;

/// What an export did.
typedef struct hfc_exported hfc_exported;

/// Creates the default options.
/// Never NULL. Free it with `hfc_export_options_free`.
hfc_export_options *hfc_export_options_new(void);

/// Exports only the files that a copy of these patterns selects, or all for NULL.
void hfc_export_options_set_patterns(hfc_export_options *options, const hfc_patterns *patterns);

/// Overwrites files in the folder whose content differs.
void hfc_export_options_set_overwrite(hfc_export_options *options, bool on);

/// Makes links in place of copies, which takes no space. Where such links cannot be made, the export is
/// `HFC_UNSUPPORTED`.
hfc_status hfc_export_options_set_mode(hfc_export_options *options, hfc_export_mode mode, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_export_options_free(hfc_export_options *options);

/// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision` may be
/// NULL for "main".
/// `out` may be NULL. If not, free `*out` with `hfc_exported_free`.
///
/// A file that is there with the same content is left alone, so an interrupted export can be run again.
///
/// `HFC_ALREADY_EXISTS`: one is there with other content; nothing is written. `HFC_NOT_FOUND`: it is not cached.
hfc_status hfc_cache_export(const hfc_cache *cache,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const char *revision,
                            const char *folder,
                            const hfc_export_options *options,
                            const hfc_control *control,
                            hfc_exported **out,
                            hfc_error **error);

/// Copies what the export did.
size_t hfc_exported_copy_info(const hfc_exported *exported, hfc_exported_info *row, size_t row_size);

/// Returns each selected file that was not exported because it is not cached, in sorted order. NULL past the end.
const char *hfc_exported_missing_file(const hfc_exported *exported, size_t index);

/// Frees the result. NULL is fine.
void hfc_exported_free(hfc_exported *exported);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
